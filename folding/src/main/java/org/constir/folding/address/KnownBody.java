package org.constir.folding.address;

import com.google.common.collect.Sets;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.constir.ir.BodyTrait;
import org.constir.ir.DenormalMode;
import org.constir.ir.Fact;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;

/**
 * What a module holds for a body, and is true of every function that shares it.
 *
 * @param full the body with all its float operations
 * @param traits those of any of the functions
 * @param facts those of all the functions
 */
public record KnownBody(FunctionBody full, Set<BodyTrait> traits, List<Fact> facts) {
  private static final Set<BodyTrait> ANY_ENVIRONMENT =
      FloatEnvironment.DEFAULT
          .withDynamicRounding()
          .withDenormals(DenormalMode.of(DenormalMode.Handling.DYNAMIC))
          .traits();

  /** The keys count by identity, since another function may have an equal body and other traits. */
  static IdentityHashMap<FunctionBody, KnownBody> allIn(IrModule module) {
    var all = new IdentityHashMap<FunctionBody, KnownBody>();
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalFunction function && module.body(function).isPresent()) {
        FunctionBody full = module.fullBody(function).orElseThrow();
        KnownBody known = new KnownBody(full, module.traits(function), module.facts(function));
        all.merge(full, known, KnownBody::sharedWith);
        all.merge(module.body(function).orElseThrow(), known, KnownBody::sharedWith);
      }
    }
    return all;
  }

  private KnownBody sharedWith(KnownBody other) {
    if (equals(other)) {
      return this;
    }
    Set<BodyTrait> either = new HashSet<>(Sets.union(traits, other.traits));
    if (!FloatEnvironment.of(traits).equals(FloatEnvironment.of(other.traits))) {
      either.addAll(ANY_ENVIRONMENT);
    }
    return new KnownBody(
        full, either, facts.stream().filter(Set.copyOf(other.facts)::contains).toList());
  }
}
