package org.constir.frontend.ast;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.Qualifiers;

/** Types the expressions that lead from one object or pointer to another. */
final class Accesses {
  private Accesses() {}

  static Expr addressOf(Site site, Expr e) {
    if (e.category() != Expr.Category.LVALUE || e.bitField().isPresent()) {
      String what = e.bitField().isPresent() ? "a bit-field" : "a value";
      throw site.error("cannot take the address of " + what + " of type '" + e.type() + "'");
    }
    return new Expr.Unary(
        site.position(), e.type().pointer(), Expr.Category.RVALUE, UnaryOperator.ADDRESS_OF, e);
  }

  static Expr dereference(Site site, Expr e) {
    Expr value = Conversions.rvalue(site, e);
    if (!(value.type() instanceof CPointer pointer)) {
      throw site.error("cannot dereference '" + value.type() + "', which is not a pointer");
    }
    return new Expr.Unary(
        site.position(), pointer.pointee(), Expr.Category.LVALUE, UnaryOperator.DEREFERENCE, value);
  }

  static Expr subscript(Site site, Expr base, Expr index) {
    Expr number = Conversions.promote(site, index);
    if (base.type() instanceof CVector vector && number.type() instanceof CInteger) {
      return lane(site, base, vector.elementType(), number);
    }
    Expr start = Conversions.rvalue(site, base);
    if (start.type() instanceof CPointer == number.type() instanceof CPointer) {
      throw site.error("cannot subscript '" + base.type() + "' with '" + index.type() + "'");
    }
    if (base instanceof Expr.Name
        && base.type() instanceof CArray array
        && number instanceof Expr.IntegerLiteral literal
        && literal
                .value()
                .toBigInteger()
                .compareTo(BigInteger.valueOf(array.length().orElse(Long.MAX_VALUE)))
            > 0) {
      site.warn("index " + literal.value() + " is past the end of '" + array + "'");
    }
    return dereference(site, Operators.binary(site, BinaryOperator.ADD, start, number));
  }

  static Expr lane(Site site, Expr whole, CType element, Expr index) {
    return new Expr.Lane(
        site.position(),
        element.qualified(whole.type().qualifiers()),
        Conversions.object(site, whole),
        index);
  }

  static Expr part(Site site, Expr e, boolean imaginary) {
    if (e.type() instanceof CComplex complex) {
      return lane(
          site, e, complex.elementType(), site.integer(site.target().intType(), imaginary ? 1 : 0));
    }
    if (!e.type().isArithmetic()) {
      throw site.error("'" + e.type() + "' has no real or imaginary part");
    }
    return imaginary
        ? Operators.binary(
            site, BinaryOperator.COMMA, e, new Expr.Zero(site.position(), e.type().unqualified()))
        : e;
  }

  static Expr member(Site site, Expr e, String name) {
    if (e.type() instanceof CVector vector && vector.isExtended()) {
      return Vectors.swizzle(site, e, vector, name);
    }
    List<CField> path = find(site, e.type(), name);
    Expr result = Conversions.asBase(site, e, path.get(0).owner());
    for (CField field : path) {
      result = field(site, result, field);
    }
    return result;
  }

  private static Expr field(Site site, Expr object, CField field) {
    if (field.type() instanceof CReference reference) {
      return new Expr.Member(
          site.position(), reference.referent(), Expr.Category.LVALUE, object, field);
    }
    Qualifiers inherited = object.type().qualifiers();
    if (field.isMutable()) {
      Qualifiers space = Qualifiers.inAddressSpace(inherited.addressSpace());
      inherited = inherited.isVolatile() ? space.with(Qualifiers.VOLATILE) : space;
    }
    return new Expr.Member(
        site.position(), field.type().qualified(inherited), object.category(), object, field);
  }

  /** Finds a member, through anonymous records and in bases. */
  static List<CField> find(Site site, CType type, String name) {
    if (!(type instanceof CRecord record)) {
      throw site.error(
          "'" + type + "' is not a struct or union, so it has no member '" + name + "'");
    }
    Set<List<CField>> found = new HashSet<>();
    Deque<CRecord> classes = new ArrayDeque<>(List.of(site.complete(record)));
    while (!classes.isEmpty()) {
      CRecord next = classes.pop();
      List<CField> path = next.fieldPath(name);
      if (path.isEmpty()) {
        next.bases().forEach(base -> classes.push(base.type()));
      } else {
        found.add(path);
      }
    }
    if (found.size() != 1) {
      String count = found.isEmpty() ? "no" : "more than one";
      throw site.error("'" + type + "' has " + count + " member named '" + name + "'");
    }
    return found.iterator().next();
  }

  static Expr indirectMember(Site site, Expr object, Expr pointer) {
    Expr selector = Conversions.rvalue(site, pointer);
    if (!(selector.type() instanceof CMemberPointer type) || type.isFunction()) {
      throw site.error("'" + selector.type() + "' is not a pointer to a data member");
    }
    return new Expr.IndirectMember(
        site.position(),
        type.member().qualified(object.type().qualifiers()),
        Conversions.asBase(site, object, type.owner()),
        selector);
  }

  static Expr offsetOf(Site site, CType type, List<Designator> path) {
    CInteger size = site.target().sizeType();
    CType current = site.own(type);
    long fixed = 0;
    List<Expr> terms = new ArrayList<>();
    for (Designator designator : path) {
      if (designator instanceof Designator.Field named) {
        List<CField> fields = find(site, current, named.name());
        CRecord owner = fields.get(0).owner();
        fixed += owner.equals(current.unqualified()) ? 0 : ((CRecord) current).offsetOf(owner);
        for (CField field : fields) {
          if (field.isBitField()) {
            throw site.error("the bit-field '" + field.name() + "' has no offset");
          }
          fixed += field.offset();
          current = field.type();
        }
      } else if (designator instanceof Designator.Index index
          && current instanceof CArray array
          && Conversions.rvalue(site, index.value()).type() instanceof CIntegral) {
        current = array.elementType();
        terms.add(
            Operators.binary(
                site,
                BinaryOperator.MULTIPLY,
                Conversions.explicit(site, index.value(), size),
                site.integer(size, current.size())));
      } else {
        throw site.error("offsetof needs an array and one integer index, not '" + current + "'");
      }
    }
    Expr sum = site.integer(size, fixed);
    for (Expr term : terms) {
      sum = Operators.binary(site, BinaryOperator.ADD, sum, term);
    }
    return sum;
  }

  /** GNU's {@code __alignof__} of an expression looks at the declaration that it names. */
  static int alignmentOf(Site site, Expr e) {
    if (e.isObject() && e.bitField().isPresent()) {
      throw site.error("a bit-field has no alignment");
    }
    if (e instanceof Expr.Name name && !(name.declaration().type() instanceof CReference)) {
      return name.declaration().requestedAlignment().orElseGet(() -> alignmentOf(e.type(), true));
    }
    return e instanceof Expr.Member member
        ? member.field().type().qualifiers().isUnaligned() ? 1 : member.field().alignment()
        : alignmentOf(e.type(), true);
  }

  static int alignmentOf(CType type, boolean preferred) {
    if (type.qualifiers().isUnaligned()) {
      return 1;
    }
    return preferred ? type.preferredAlignment() : type.alignment();
  }
}
