package org.constir.text.read;

import static org.constir.text.read.Promise.Simple.NONNULL;
import static org.constir.text.read.Promise.Simple.NOUNDEF;
import static org.constir.text.read.Promise.Simple.TO_OBJECT;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.Fact;
import org.constir.ir.Intrinsic;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Turns the promises in a function of one block into facts. A call that returns has run every
 * instruction, so it does not matter where a promise is made.
 *
 * <p>A broken promise gives poison only to the one value or use that has it. A placeholder is one
 * value, but a node may stand for several instructions. So a promise at a node, or at an operand,
 * counts only beside {@code noundef}, which makes breaking it undefined behaviour.
 */
final class FactCollector {
  static final String ASSUME = "llvm.assume";

  private record Promised(Constant subject, Promise promise) {}

  private final List<Promised> promised = new ArrayList<>();
  private final List<Fact> assumed = new ArrayList<>();
  private final List<Promise> ofNextValue = new ArrayList<>();
  private final List<Constant> scales = new ArrayList<>();

  /** The allocas that stay in place until the function returns. */
  private Set<Constant> lasting = new HashSet<>();

  private Set<Constant> copies = new HashSet<>();

  private boolean wanted = true;

  /** Starts on another function. */
  void clear() {
    wanted = true;
    promised.clear();
    assumed.clear();
    scales.clear();
    ofNextValue.clear();
    lasting = new HashSet<>();
    copies = new HashSet<>();
  }

  /** Notes that no later instruction can be part of a body, so callees need not be looked up. */
  void abandon() {
    wanted = false;
  }

  boolean isWanted() {
    return wanted;
  }

  void parameter(Constant parameter, List<Promise> promises) {
    if (makesObject(promises)) {
      copies.add(parameter);
    }
    add(parameter, promises);
  }

  /** Notes promises of the value of the instruction that is being read. */
  void promiseValue(List<Promise> promises) {
    ofNextValue.addAll(promises);
  }

  /** Ends an instruction, whose value may be a placeholder that stands for it alone. */
  void endInstruction(@Nullable Constant value, boolean isOwn) {
    if (value != null && isOwn) {
      if (makesObject(ofNextValue)) {
        lasting.add(value);
      }
      add(value, ofNextValue);
    } else if (value != null) {
      use(value, ofNextValue);
    }
    if (value instanceof IntrinsicConstantExpr call && call.opcode() == Intrinsic.VSCALE) {
      scales.add(call);
    }
    ofNextValue.clear();
  }

  /** Notes what the function's own attributes promise, once its block has been read. */
  void endFunction(List<Promise> promises) {
    for (Promise promise : promises) {
      if (promise instanceof Promise.Scale scale) {
        scales.forEach(call -> limitScale(call, scale));
      }
    }
  }

  /** Where the type cannot hold the scale, the call is poison. */
  private void limitScale(Constant call, Promise.Scale scale) {
    int width = ((IntegerType) call.type()).width();
    int leastBits = Long.SIZE - Long.numberOfLeadingZeros(scale.least());
    int mostBits = Long.SIZE - Long.numberOfLeadingZeros(scale.most());
    if (leastBits <= width) {
      boolean bounded = scale.most() != 0 && mostBits <= width;
      ApInt upper = ApInt.of(width, bounded ? scale.most() + 1 : 0);
      assumed.add(new Fact.Range(call, ApInt.of(width, scale.least()), upper));
    }
  }

  /** Notes promises of one use of a value. Those beside {@code byval} describe its copy. */
  void use(Constant value, List<Promise> promises) {
    if (promises.contains(NOUNDEF) && !makesObject(promises)) {
      add(value, promises);
    }
  }

  /** Notes a load or a store that is not volatile. An alignment of 0 is none. */
  void access(Constant pointer, long alignment) {
    add(pointer, List.of(NOUNDEF, TO_OBJECT, new Promise.Align(alignment)));
  }

  void call(String callee, List<Constant> arguments, CallPromises promises) {
    promiseValue(promises.result());
    for (int i = 0; i < arguments.size(); i++) {
      use(arguments.get(i), promises.arguments().get(i));
    }
    if (callee.equals(ASSUME)) {
      arguments.forEach(this::assume);
    } else if (callee.startsWith("llvm.lifetime.")) {
      arguments.forEach(this::limitLifetime);
    } else if (callee.startsWith("llvm.stackrestore")) {
      lasting = new HashSet<>();
    }
  }

  private void assume(Constant condition) {
    if (condition.type() == IntegerType.I1
        && (condition.hasPlaceholder() || condition.operandCount() > 0)) {
      assumed.add(new Fact.Holds(condition));
    }
  }

  /** Notes an operand bundle of {@code llvm.assume}. */
  void assume(String tag, List<Constant> operands) {
    if (operands.size() == 1 && (tag.equals("nonnull") || tag.equals("noundef"))) {
      add(operands.get(0), List.of(tag.equals("nonnull") ? NONNULL : NOUNDEF));
    } else if (operands.size() > 1 && operands.get(1) instanceof ConstantInt bytes) {
      // A third operand is an offset from the aligned address.
      if (tag.equals("align") && Iterables.all(Iterables.skip(operands, 2), Constant::isZero)) {
        add(operands.get(0), PromiseParser.alignment(bytes.value()));
      } else if (tag.equals("dereferenceable") && !bytes.isZero()) {
        add(operands.get(0), List.of(TO_OBJECT));
      }
    }
  }

  /** An alloca with a lifetime may share its place. Older text names it through a cast. */
  private void limitLifetime(Constant pointer) {
    if (pointer.operandCount() > 0) {
      lasting = new HashSet<>();
    } else {
      lasting.remove(pointer);
    }
  }

  static boolean makesObject(List<Promise> promises) {
    return Iterables.any(promises, Promise.NewObject.class::isInstance);
  }

  private void add(Constant subject, List<Promise> promises) {
    if (subject.hasPlaceholder()) {
      promises.forEach(promise -> promised.add(new Promised(subject, promise)));
    }
  }

  List<Fact> facts(DataLayout layout, boolean nullIsValid) {
    Set<Fact> facts = new LinkedHashSet<>();
    for (Promised each : promised) {
      Fact fact = fact(each.subject, each.promise, layout, nullIsValid);
      if (fact != null) {
        facts.add(fact);
      }
    }
    facts.addAll(assumed);
    return List.copyOf(facts);
  }

  /** A promise that does not suit the type of its subject gives no fact. */
  private @Nullable Fact fact(
      Constant subject, Promise promise, DataLayout layout, boolean nullIsValid) {
    Type scalar = subject.type().scalarType();
    if (promise == NOUNDEF) {
      return new Fact.Defined(subject);
    } else if (promise instanceof Promise.Range range) {
      return scalar == IntegerType.of(range.lower().width())
          ? new Fact.Range(subject, range.lower(), range.upper())
          : null;
    } else if (promise instanceof Promise.Classes classes) {
      return scalar instanceof FloatType
          ? new Fact.FloatClasses(subject, classes.possible())
          : null;
    } else if (!(scalar instanceof PointerType)) {
      return null;
    } else if (promise instanceof Promise.Align align) {
      return align.bytes() > 1 ? new Fact.Aligned(subject, align.bytes()) : null;
    } else if (promise instanceof Promise.NewObject object) {
      return stackObject(subject, object, layout);
    }
    boolean objectsAreNonNull = scalar == PointerType.PTR && !nullIsValid;
    return promise == NONNULL || (promise == TO_OBJECT && objectsAreNonNull)
        ? new Fact.NonNull(subject)
        : null;
  }

  private @Nullable Fact stackObject(
      Constant subject, Promise.NewObject object, DataLayout layout) {
    if (!(subject.type() instanceof PointerType pointer)
        || !(lasting.contains(subject) || copies.contains(subject))
        || !layout.hasFixedSize(object.element())) {
      return null;
    }
    long bytes = LongMath.saturatedMultiply(layout.allocSize(object.element()), object.count());
    long limit = Long.MAX_VALUE >> Math.max(0, Long.SIZE - layout.indexWidth(pointer));
    return bytes > 0 && bytes < limit ? new Fact.StackObject(subject, bytes) : null;
  }
}
