package org.constir.folding.value;

import java.util.Arrays;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.Context;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Collects the elements of an array or a fixed vector, in order. Numbers that can be packed are
 * kept as bits, so a result that is all numbers interns none of its elements.
 */
public final class ElementList {
  private final Context context;
  private final Type type;
  private final Type elementType;
  private final int length;
  private int size;

  // Exactly one of these holds the elements.
  private long @Nullable [] packed;
  private Constant @Nullable [] nodes;

  public ElementList(Context context, Type type) {
    this.context = context;
    this.type = type;
    this.elementType = Members.elementType(type);
    this.length = (int) Members.count(type);
    if (ConstantData.canHold(elementType)) {
      packed = new long[length];
    }
  }

  /** Adds a number of at most 64 bits. */
  public void add(long bits) {
    if (packed != null) {
      packed[size++] = bits;
    } else {
      add(Literals.number(context, elementType, bits));
    }
  }

  public void add(Constant element) {
    if (packed != null && Literals.isNumber(element)) {
      packed[size] = Literals.lowBits(element);
    } else {
      nodes()[size] = element;
    }
    size++;
  }

  /** Adds an element of another value, and returns false if that does not have it at hand. */
  public boolean addFrom(Constant source, int index) {
    if (packed != null && source instanceof ConstantData data) {
      packed[size++] = data.bitsAt(index);
      return true;
    }
    Constant element = Members.at(source, index);
    if (element != null) {
      add(element);
    }
    return element != null;
  }

  public Constant finish() {
    return packed != null
        ? context.data(type, packed)
        : context.aggregate(type, Arrays.asList(nodes()));
  }

  @DontInline
  private Constant[] nodes() {
    if (nodes == null) {
      nodes = new Constant[length];
      for (int i = 0; packed != null && i < size; i++) {
        nodes[i] = Literals.number(context, elementType, packed[i]);
      }
      packed = null;
    }
    return nodes;
  }
}
