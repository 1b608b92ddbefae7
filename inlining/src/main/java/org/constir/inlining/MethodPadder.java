package org.constir.inlining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Replaces each {@code @DontInline} with code that is never reached. HotSpot takes hints only from
 * the JDK's own classes, but it inlines no method that is long.
 */
public final class MethodPadder extends MethodVisitor {
  /** The default of {@code -XX:FreqInlineSize}, in bytes. */
  static final int LONGEST_INLINED = 325;

  private final String annotation;
  private boolean marked;

  private MethodPadder(MethodVisitor next, String annotation) {
    super(Opcodes.ASM9, next);
    this.annotation = annotation;
  }

  /** Rewrites the class files under a directory. A second run changes nothing. */
  public static void main(String[] arguments) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        byte[] before = Files.readAllBytes(file);
        byte[] after = pad(before, "Lorg/constir/internal/DontInline;");
        if (!Arrays.equals(before, after)) {
          Files.write(file, after);
        }
      }
    }
  }

  /** Returns a class with the methods padded that have the annotation with this descriptor. */
  static byte[] pad(byte[] classFile, String annotation) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] exceptions) {
            return new MethodPadder(
                super.visitMethod(access, name, type, signature, exceptions), annotation);
          }
        },
        0);
    return writer.toByteArray();
  }

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    marked |= descriptor.equals(annotation);
    return descriptor.equals(annotation) ? null : super.visitAnnotation(descriptor, visible);
  }

  @Override
  public void visitMaxs(int stack, int locals) {
    if (marked) {
      // The verifier checks dead code too, so this starts with something to throw at its end.
      visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
      for (int i = 0; i < LONGEST_INLINED; i++) {
        visitInsn(Opcodes.NOP);
      }
      visitInsn(Opcodes.ATHROW);
    }
    super.visitMaxs(marked ? Math.max(stack, 1) : stack, locals);
  }
}
