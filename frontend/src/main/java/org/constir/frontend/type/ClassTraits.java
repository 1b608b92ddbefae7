package org.constir.frontend.type;

/**
 * The properties of a C++ class that decide how it is laid out within another.
 *
 * @param empty whether it holds no data, so that as a base it takes no room
 * @param hasMembers whether it or a base has data members, which unnamed bit-fields are not
 * @param polymorphic whether it starts with a virtual table pointer
 * @param pod whether it is plain old data as C++03 defines that
 * @param trivial whether it has no user-provided or virtual special members, at any depth
 * @param standardLayout whether it has standard layout as C++11 defines that
 */
record ClassTraits(
    boolean empty,
    boolean hasMembers,
    boolean polymorphic,
    boolean pod,
    boolean trivial,
    boolean standardLayout) {
  static ClassTraits of(RecordBuilder source) {
    boolean polymorphic = source.polymorphic;
    boolean trivial = !source.nonTrivial;
    boolean pod = trivial && source.bases.isEmpty();
    boolean standardLayout = !startsWithOwnBase(source);
    boolean empty = source.members.stream().allMatch(member -> member.bitWidth == 0);
    int classesWithMembers = source.members.stream().allMatch(Member::isUnnamedBitField) ? 0 : 1;
    for (CRecord base : source.bases) {
      ClassTraits traits = base.definition().traits;
      polymorphic |= traits.polymorphic;
      trivial &= traits.trivial;
      standardLayout &= traits.standardLayout;
      empty &= traits.empty;
      classesWithMembers += traits.hasMembers ? 1 : 0;
    }
    for (Member member : source.members) {
      CType element = member.type.innermostElement();
      if (element instanceof CRecord record) {
        ClassTraits traits = record.definition().traits;
        pod &= traits.pod;
        trivial &= traits.trivial;
        standardLayout &= traits.standardLayout;
      } else if (element instanceof CReference) {
        pod = false;
        standardLayout = false;
      } else if (element instanceof CAtomic || element instanceof CMatrix) {
        pod = false;
      }
    }
    return new ClassTraits(
        empty && !polymorphic,
        classesWithMembers > 0,
        polymorphic,
        pod && !polymorphic,
        trivial && !polymorphic,
        standardLayout && classesWithMembers <= 1 && !polymorphic);
  }

  private static boolean startsWithOwnBase(RecordBuilder source) {
    return source.members.stream()
        .filter(member -> !member.isUnnamedBitField())
        .limit(1)
        .anyMatch(member -> source.bases.contains(member.type.unqualified()));
  }

  /** Returns whether a derived class may put its members in this class's tail padding. */
  boolean lendsTailPadding(Target target) {
    return target.abi().has(AbiRule.CXX11_TAIL_PADDING) ? !(trivial && standardLayout) : !pod;
  }
}
