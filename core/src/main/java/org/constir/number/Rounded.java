package org.constir.number;

/**
 * The result of a floating-point operation, with the IEEE 754 flags that it raised.
 *
 * @param <T> the type of the result
 * @param value the result
 * @param status the flags
 */
public record Rounded<T>(T value, FloatStatus status) {
  static <T> Rounded<T> exact(T value) {
    return new Rounded<>(value, FloatStatus.OK);
  }
}
