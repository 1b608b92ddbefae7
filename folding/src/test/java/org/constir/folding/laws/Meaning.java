package org.constir.folding.laws;

import static org.constir.ir.CastOpcode.INT_TO_PTR;
import static org.constir.ir.Flags.INBOUNDS;
import static org.constir.ir.Flags.NUSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.Intrinsic.PTRMASK;
import static org.constir.ir.OtherOpcode.INSERT_ELEMENT;

import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.folding.address.ModuleFacts;
import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.rules.Lanes;
import org.constir.folding.rules.RuleBook;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.folding.value.Shapes;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantPointerNull;
import org.constir.ir.Context;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.PoisonValue;
import org.constir.ir.SelectConstantExpr;
import org.constir.ir.ShuffleVectorConstantExpr;
import org.constir.ir.Traversal;
import org.constir.ir.UndefValue;
import org.constir.layout.DataLayout;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * Runs an expression on values for its placeholders, with the strict folder and none of the laws.
 * Each use of an undef, by any path, takes every value in turn. A pointer is an 8-bit address and
 * the object that it may access, as a struct.
 */
final class Meaning {
  static final DataLayout LAYOUT = DataLayout.parse("p:8:8");

  private final Context context;
  private final Folder strict;
  private final Constant root;
  private final Traversal<Long> undefBits =
      Traversal.of(
          (node, operands) ->
              node instanceof UndefValue
                  ? bits(node.type())
                  : operands.stream().mapToLong(Long::longValue).sum()
                      * (node instanceof ShuffleVectorConstantExpr shuffle
                          ? shuffle.mask().size()
                          : 1));

  /** The choices for the uses of undef, as the digits of one number. */
  private long choices;

  Meaning(Constant root) {
    this.context = root.context();
    this.strict = Folder.of(context, LAYOUT).strict();
    this.root = root;
  }

  /** Returns how many ways there are to choose the undefs, up to 2^40. */
  long undefChoices() {
    return 1L << Math.min(undefBits.apply(root), 40);
  }

  /** Returns the bits that tell the values of a type apart. */
  static long bits(Type type) {
    if (type instanceof VectorType vector) {
      return vector.length() * bits(vector.elementType());
    } else if (type instanceof StructType struct) {
      return struct.fields().stream().mapToLong(Meaning::bits).sum();
    }
    return LAYOUT.sizeInBits(type);
  }

  /** Returns every value that the expression may have. */
  Set<Constant> values(Map<Constant, Constant> arguments) {
    Set<Constant> all = new HashSet<>();
    for (long choice = undefChoices() - 1; choice >= 0; choice--) {
      choices = choice;
      all.add(use(root, new HashMap<>(arguments)));
    }
    return all;
  }

  private Constant use(Constant node, Map<Constant, Constant> values) {
    Constant value = node instanceof UndefValue ? chosen(node.type()) : values.get(node);
    if (value == null) {
      value = run(node, Lists.transform(node.operands(), operand -> use(operand, values)));
      if (undefBits.apply(node) == 0) {
        values.put(node, value);
      }
    }
    return value;
  }

  private Constant chosen(Type type) {
    if (type instanceof VectorType vector) {
      return context.aggregate(
          type,
          Stream.generate(() -> chosen(vector.elementType())).limit(vector.length()).toList());
    } else if (type instanceof StructType struct) {
      return context.aggregate(type, struct.fields().stream().map(this::chosen).toList());
    }
    int width = (int) bits(type);
    Constant number = context.integer(IntegerType.of(width), choices);
    choices >>>= width;
    return type instanceof PointerType ? pointer(number, 0) : number;
  }

  Constant pointer(Constant address, int object) {
    return address instanceof PoisonValue
        ? context.poison(PointerType.PTR)
        : context.struct(address, context.integer(IntegerType.I8, object));
  }

  private Constant address(Constant value) {
    return value.type() instanceof StructType
        ? value.elementAt(0).orElseThrow()
        : value.type() instanceof PointerType ? context.poison(IntegerType.I8) : value;
  }

  private Constant moved(Constant pointer, Constant address) {
    return pointer instanceof PoisonValue
        ? pointer
        : pointer(address, (int) Literals.lowBits(pointer.elementAt(1).orElseThrow()));
  }

  private Constant run(Constant node, List<Constant> lazyOperands) {
    // Each lane is a use of its own.
    if (node instanceof ShuffleVectorConstantExpr shuffle) {
      int length = ((VectorType) shuffle.first().type()).length();
      return context.aggregate(
          node.type(),
          Lists.transform(
              shuffle.mask(),
              i ->
                  i < 0
                      ? context.poison(node.type().scalarType())
                      : lazyOperands.get(i / length).elementAt(i % length).orElseThrow()));
    }
    List<Constant> in = List.copyOf(lazyOperands);
    if (node instanceof ConstantPointerNull) {
      return pointer(context.zero(IntegerType.I8), 0);
    } else if (in.isEmpty()) {
      return node;
    } else if (node instanceof SelectConstantExpr && in.get(0).type() == IntegerType.I1) {
      return in.get(0) instanceof PoisonValue
          ? context.poison(node.type())
          : in.get(in.get(0).isZero() ? 2 : 1);
    }
    ConstantExprKeyType operation = Shapes.operation(node);
    if (operation != null && node.type() instanceof VectorType vector) {
      // The folder's shortcuts for whole vectors may be more defined than the operation.
      if (Shapes.isLanewise(operation)) {
        return Lanes.map(
            new Rules(RuleBook.INSTANCE, new Settings(context, ModuleFacts.none(LAYOUT))),
            vector,
            in,
            lanes -> onLanes(operation, lanes));
      } else if (operation.opcode() == INSERT_ELEMENT
          && !(in.get(2) instanceof ConstantInt index && index.lowBits() < vector.length())) {
        return context.poison(vector);
      }
    }
    boolean onPointers =
        node.type() instanceof PointerType || node.operand(0).type() instanceof PointerType;
    return onPointers ? onPointers((ConstantExpr) node, in) : strict.withOperands(node, in);
  }

  private Constant onLanes(ConstantExprKeyType operation, List<Constant> lanes) {
    Type lane = operation.type().scalarType();
    if (operation.opcode() instanceof CastOpcode cast) {
      return strict.cast(cast, operation.flags(), lanes.get(0), lane);
    }
    return strict.build(
        operation.opcode() instanceof Intrinsic intrinsic
            ? ConstantExprKeyType.call(intrinsic, lane, lanes)
            : operation.withOperands(lanes));
  }

  private Constant onPointers(ConstantExpr node, List<Constant> in) {
    Constant first = address(in.get(0));
    if (node.opcode() instanceof IntPredicate predicate) {
      return strict.compare(predicate, node.flags(), first, address(in.get(1)));
    } else if (node.opcode() == PTRMASK) {
      return moved(in.get(0), strict.and(first, in.get(1)));
    } else if (node.opcode() == INT_TO_PTR) {
      return pointer(strict.zextOrTrunc(first, IntegerType.I8), 0);
    } else if (node instanceof GetElementPtrConstantExpr gep) {
      return moved(in.get(0), step(gep, first, in.get(1)));
    }
    return strict.zextOrTrunc(first, node.type());
  }

  /** One step of a GEP. Every object is taken to span all addresses but null. */
  private Constant step(GetElementPtrConstantExpr gep, Constant from, Constant index) {
    if (!(from instanceof ConstantInt base && index instanceof ConstantInt steps)) {
      return context.poison(IntegerType.I8);
    }
    long stride = LAYOUT.allocSize(gep.sourceElementType());
    long signed = steps.value().longValueExact() * stride;
    long unsigned = (steps.value().longValueExact() & 0xFF) * stride;
    long to = base.lowBits() + signed;
    boolean broken =
        (gep.flags().contains(NUSW) && (signed != (byte) signed || to < 0 || to > 0xFF))
            || (gep.flags().contains(NUW) && base.lowBits() + unsigned > 0xFF)
            || (gep.flags().contains(INBOUNDS) && signed != 0 && (base.isZero() || to == 0));
    return broken ? context.poison(IntegerType.I8) : context.integer(IntegerType.I8, to);
  }

  /** Returns whether a value may stand for another: it is the same wherever that is not poison. */
  static boolean refines(Constant value, Constant original) {
    if (value == original || original instanceof PoisonValue) {
      return true;
    } else if (original.elementAt(0).isEmpty() || value.type() != original.type()) {
      return false;
    }
    return IntStream.range(0, (int) Members.count(value.type()))
        .allMatch(
            i -> refines(value.elementAt(i).orElseThrow(), original.elementAt(i).orElseThrow()));
  }
}
