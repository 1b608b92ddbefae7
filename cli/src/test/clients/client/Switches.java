package client;

import org.constir.ir.*;
import org.constir.type.IntegerType;

/** Needs Java 21. It compiles only while these cases cover the sealed hierarchy. */
public final class Switches {
  public static void main(String[] arguments) {
    Context context = new Context();
    Constant one = context.integer(IntegerType.I8, 1);
    Constant x = context.placeholder("x", IntegerType.I8);
    for (Constant node : new Constant[] {one, x, context.add(x, one)}) {
      System.out.println(describe(node));
    }
  }

  static String describe(Constant constant) {
    return switch (constant) {
      case ConstantInt node -> "integer";
      case ConstantLiteral node -> "other literal";
      case ConstantAggregate node -> "aggregate";
      case ConstantAddress node -> "address";
      case Placeholder node -> "placeholder";
      case ConstantExpr node -> describeOperation(node);
    };
  }

  static String describeOperation(ConstantExpr expression) {
    return switch (expression) {
      case CastConstantExpr node -> "cast";
      case BinaryConstantExpr node -> "binary";
      case GetElementPtrConstantExpr node -> "getelementptr";
      case ShuffleVectorConstantExpr node -> "shufflevector";
      case ExtractElementConstantExpr node -> "extractelement";
      case InsertElementConstantExpr node -> "insertelement";
      case FNegConstantExpr node -> "fneg";
      case CompareConstantExpr node -> "comparison";
      case SelectConstantExpr node -> "select";
      case ExtractValueConstantExpr node -> "extractvalue";
      case InsertValueConstantExpr node -> "insertvalue";
      case IntrinsicConstantExpr node -> "intrinsic";
    };
  }
}
