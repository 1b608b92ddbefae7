package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** All that is known of a record once it is defined. Immutable. */
final class RecordBody {
  /** Bounds the searches through a hierarchy, which repeated bases can double at each level. */
  private static final int MAX_BASE_SUBOBJECTS = 1 << 14;

  final RecordLayout layout;
  final ClassTraits traits;
  final boolean packed;
  final boolean explicitlyAligned;
  final int depth;
  final int baseSubobjects;

  /** For each name, the field that has it or the anonymous record that holds it. */
  final Map<String, CField> fieldsByName = new HashMap<>();

  final IrStructs.Lowered lowered;

  RecordBody(RecordBuilder source, RecordLayout layout) {
    this.layout = layout;
    this.traits = ClassTraits.of(source);
    this.packed = source.packed;
    this.explicitlyAligned = source.alignment != 0;
    int deepest = 0;
    int subobjects = 0;
    for (CRecord base : source.bases) {
      deepest = Math.max(deepest, base.depth());
      subobjects += 1 + base.definition().baseSubobjects;
      checkType(
          subobjects <= MAX_BASE_SUBOBJECTS,
          "'%s' has more than %s bases",
          source.record,
          MAX_BASE_SUBOBJECTS);
    }
    for (CField field : layout.fields()) {
      // What a member points to is not part of the record.
      if (!(field.type().innermostElement() instanceof CPointer)) {
        deepest = Math.max(deepest, field.type().depth());
      }
      for (String name : namesOf(field)) {
        checkType(
            fieldsByName.put(name, field) == null,
            "duplicate member '%s' in '%s'",
            name,
            source.record);
      }
    }
    this.depth = CType.checkDepth(deepest + 1);
    this.baseSubobjects = subobjects;
    this.lowered = IrStructs.lower(source.record, layout, traits.polymorphic());
  }

  private static Set<String> namesOf(CField field) {
    if (field.isAnonymousRecord()) {
      return ((CRecord) field.type()).definition().fieldsByName.keySet();
    }
    return field.isUnnamedBitField() ? Set.of() : Set.of(field.name());
  }
}
