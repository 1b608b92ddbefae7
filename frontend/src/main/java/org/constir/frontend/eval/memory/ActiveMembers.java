package org.constir.frontend.eval.memory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Meter;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** The members that were made active in the unions of one block. Nested unions share offsets. */
final class ActiveMembers {
  record Active(long offset, CField member) {}

  private final NavigableMap<Long, List<CField>> byOffset = new TreeMap<>();
  private final Meter meter;

  ActiveMembers(Meter meter) {
    this.meter = meter;
  }

  @Nullable CField find(long offset, CRecord union) {
    CType plain = union.unqualified();
    for (CField member : byOffset.getOrDefault(offset, List.of())) {
      if (member.owner().equals(plain)) {
        return member;
      }
    }
    return null;
  }

  /** Returns whether this is the first use of the offset. */
  boolean put(long offset, CField member) {
    int before = byOffset.size();
    List<CField> members = byOffset.computeIfAbsent(offset, unused -> new ArrayList<>(1));
    members.removeIf(other -> other.owner().equals(member.owner()));
    members.add(member);
    return byOffset.size() > before;
  }

  /** Returns those in an object. An enclosing union may start there, but is not in its type. */
  List<Active> within(long start, long end, CType type) {
    List<Active> found = new ArrayList<>();
    byOffset
        .subMap(start, end)
        .forEach(
            (offset, members) -> {
              meter.work(Cost.ACTIVE_MEMBER);
              for (CField member : members) {
                if (isWithin(type, member.owner())) {
                  found.add(new Active(offset, member));
                }
              }
            });
    return found;
  }

  private boolean isWithin(CType type, CRecord union) {
    if (type.unqualified().equals(union)) {
      return true;
    }
    return type.size() >= union.size()
        && Types.isComposite(type)
        && Types.contains(
            type,
            part -> {
              meter.work(Cost.UNION_SEARCH);
              return part.unqualified().equals(union);
            });
  }

  void forget(long start, long end, CType type) {
    for (Active active : within(start, end, type)) {
      requireNonNull(byOffset.get(active.offset)).remove(active.member);
    }
  }
}
