package client;

import org.constir.folding.Folder;
import org.constir.frontend.cast.CastLowering;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.text.LlvmReader;

/** Uses each module of the library. */
public final class Client {
  public static void main(String[] arguments) {
    Target target = Target.X86_64_LINUX;
    Context context = new Context();
    Folder folder = Folder.of(context, target.layout());
    Constant value = folder.fold(new LlvmReader().readConstant(context, "i32 sub (i32 1, i32 3)"));
    System.out.println(CastLowering.of(folder).cast(value, target.intType(), target.sizeType()));
  }
}
