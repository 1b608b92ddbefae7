package org.constir.frontend.type;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.constir.type.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A struct, class or union: a handle that is declared by a {@link Target} and defined once through
 * {@link #body}, so that it can point to itself. Qualified variants share the definition, and two
 * declarations are never equal.
 *
 * <p>Until it is defined, a question about its contents throws {@link IllegalArgumentException}.
 */
public final class CRecord extends CType {
  /**
   * A base class subobject.
   *
   * @param type the base class
   * @param offset where it starts in the class that names it as a base
   */
  public record Base(CRecord type, long offset) {}

  private static final class Declaration {
    final String tag;
    volatile String typedefName = "";
    final boolean union;
    final Language language;
    volatile @Nullable RecordBody body;
    volatile boolean transparent;

    Declaration(String tag, boolean union, Language language) {
      this.tag = tag;
      this.union = union;
      this.language = language;
    }
  }

  private final Declaration declaration;

  CRecord(Target target, String tag, boolean union, Language language) {
    this(target, new Declaration(tag, union, language));
  }

  private CRecord(Target target, Declaration declaration) {
    super(target, List.of(), declaration);
    this.declaration = declaration;
  }

  private CRecord(CRecord original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.declaration = original.declaration;
  }

  /** Starts the definition, which {@link RecordBuilder#define} ends. */
  public RecordBuilder body() {
    return new RecordBuilder((CRecord) unqualified());
  }

  /** Returns the tag, which is empty for an unnamed record. */
  public String tag() {
    return declaration.tag;
  }

  /** Lets a typedef's name spell this record, if it has neither a tag nor such a name yet. */
  public void nameByTypedef(String name) {
    if (tag().isEmpty() && typedefName().isEmpty()) {
      declaration.typedefName = name;
    }
  }

  /** Returns the name that {@link #nameByTypedef} gave, or else an empty string. */
  public String typedefName() {
    return declaration.typedefName;
  }

  /** Returns whether this is a union. */
  public boolean isUnion() {
    return declaration.union;
  }

  /**
   * Applies {@code transparent_union}, by which a parameter of this type takes the type of any
   * member. Returns false and does nothing unless this is a defined union whose members are all
   * passed as the first is.
   */
  public boolean makeTransparent() {
    if (isUnion() && isComplete() && !fields().isEmpty()) {
      CType first = fields().get(0).type();
      CType part = first instanceof CComplex complex ? complex.elementType() : first;
      declaration.transparent =
          !(part instanceof CFloat || part instanceof CVector)
              && fields().stream()
                  .map(CField::type)
                  .allMatch(
                      type ->
                          type.isComplete()
                              && type.size() == first.size()
                              && type.alignment() <= first.alignment());
    }
    return isTransparent();
  }

  /** Returns whether this is a {@linkplain #makeTransparent transparent} union. */
  public boolean isTransparent() {
    return declaration.transparent;
  }

  /** Returns the language whose layout rules apply: in C++ an empty struct takes a byte. */
  public Language language() {
    return declaration.language;
  }

  /**
   * Returns the record's own fields in order, unnamed bit-fields and anonymous records included.
   */
  public List<CField> fields() {
    return definition().layout.fields();
  }

  /** Returns the direct bases, in the order declared. */
  public List<Base> bases() {
    return definition().layout.bases();
  }

  /** Returns the field of this name that the record itself declares, and refuses any other name. */
  public CField field(String name) {
    CField field = definition().fieldsByName.get(name);
    if (field == null || field.isAnonymousRecord()) {
      throw new InvalidTypeException("'" + this + "' declares no field '" + name + "'");
    }
    return field;
  }

  /**
   * Returns the anonymous records that lead to the member of this name, outermost first, and then
   * the member; or an empty list if there is none. Bases are not searched.
   */
  public List<CField> fieldPath(String name) {
    List<CField> path = new ArrayList<>();
    CField step = definition().fieldsByName.get(name);
    while (step != null) {
      path.add(step);
      step =
          step.isAnonymousRecord()
              ? ((CRecord) step.type()).definition().fieldsByName.get(name)
              : null;
    }
    return List.copyOf(path);
  }

  /**
   * Returns every chain of direct bases that leads from this class to {@code base}: none if it is
   * no base or this class is incomplete, and several if it is ambiguous. The offsets along a chain
   * add up.
   */
  public List<List<Base>> pathsTo(CRecord base) {
    List<List<Base>> paths = new ArrayList<>();
    if (isComplete()) {
      collectPaths(base, new ArrayList<>(), paths);
    }
    return List.copyOf(paths);
  }

  /** Returns where {@code base} starts in this class, of which it must be an unambiguous base. */
  public long offsetOf(CRecord base) {
    List<List<Base>> paths = pathsTo(base);
    checkArgument(paths.size() == 1, "'%s' is not an unambiguous base of '%s'", base, this);
    return paths.get(0).stream().mapToLong(Base::offset).sum();
  }

  /** Returns whether one of the record's own fields is a flexible array. */
  public boolean hasFlexibleArray() {
    return fields().stream().anyMatch(CField::isFlexibleArray);
  }

  /** Returns whether objects of this class start with a virtual table pointer. */
  public boolean isPolymorphic() {
    return definition().traits.polymorphic();
  }

  /**
   * Returns the index in {@link #irType} of the element that holds a field of this record. There is
   * none for a bit-field, or for any member of a union but the one that gives it its IR type.
   */
  public OptionalInt irIndex(CField field) {
    Integer index = definition().lowered.indices().get(field);
    return index == null ? OptionalInt.empty() : OptionalInt.of(index);
  }

  @Override
  public boolean isComplete() {
    return declaration.body != null;
  }

  @Override
  public long size() {
    return definition().layout.size();
  }

  /**
   * Returns a literal struct with each field at its offset, packed only where it must be.
   * Bit-fields and padding that the data layout would not add are arrays of bytes. A union is its
   * most aligned, then largest, member that has no padding.
   */
  @Override
  public StructType irType() {
    return definition().lowered.type();
  }

  @Override
  int naturalAlignment() {
    return definition().layout.alignment();
  }

  @Override
  boolean hasExplicitAlignment() {
    return super.hasExplicitAlignment() || definition().explicitlyAligned;
  }

  @Override
  int depth() {
    RecordBody body = declaration.body;
    return body == null ? 1 : body.depth;
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CRecord(this, qualifiers, sugar);
  }

  RecordBody definition() {
    RecordBody body = declaration.body;
    if (body == null) {
      throw incomplete();
    }
    return body;
  }

  void complete(RecordBody body) {
    synchronized (declaration) {
      checkType(!isComplete(), "redefinition of '%s'", this);
      declaration.body = body;
    }
  }

  private void collectPaths(CRecord wanted, List<Base> path, List<List<Base>> found) {
    for (Base base : bases()) {
      path.add(base);
      if (base.type.hasShapeOf(wanted)) {
        found.add(List.copyOf(path));
      } else {
        base.type.collectPaths(wanted, path, found);
      }
      path.remove(path.size() - 1);
    }
  }
}
