package org.constir.inlining;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

class MethodPadderTest {
  @interface Mark {}

  /** Its marked method has a loop and a handler, and so frames of its own. */
  public static final class Sample implements IntUnaryOperator {
    @Mark
    @Override
    public int applyAsInt(int n) {
      int sum = 0;
      for (int i = 0; i <= n; i++) {
        try {
          sum += 60 / i;
        } catch (ArithmeticException e) {
          sum--;
        }
      }
      return sum;
    }
  }

  @Test
  void onlyTheMarkedMethodGrows() throws IOException {
    StringBuilder padded = new StringBuilder();
    new ClassReader(padded())
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] exceptions) {
                return new MethodVisitor(Opcodes.ASM9) {
                  @Override
                  public void visitInsn(int opcode) {
                    padded.append(opcode == Opcodes.NOP ? name : "");
                  }
                };
              }
            },
            0);
    assertThat(padded).hasToString("applyAsInt".repeat(MethodPadder.LONGEST_INLINED));
  }

  @Test
  void aPaddedClassIsVerifiedAndComputesTheSame() throws Exception {
    byte[] padded = padded();
    Class<?> loaded =
        new ClassLoader() {
          Class<?> define() {
            return defineClass(null, padded, 0, padded.length);
          }
        }.define();
    IntUnaryOperator sample = (IntUnaryOperator) loaded.getConstructor().newInstance();
    assertThat(sample.applyAsInt(3)).isEqualTo(-1 + 60 + 30 + 20);
  }

  @Test
  void aSecondRunChangesNothing() throws IOException {
    assertThat(MethodPadder.pad(padded(), Type.getDescriptor(Mark.class))).isEqualTo(padded());
  }

  private static byte[] padded() throws IOException {
    byte[] compiled =
        Resources.toByteArray(Resources.getResource(Type.getInternalName(Sample.class) + ".class"));
    return MethodPadder.pad(compiled, Type.getDescriptor(Mark.class));
  }
}
