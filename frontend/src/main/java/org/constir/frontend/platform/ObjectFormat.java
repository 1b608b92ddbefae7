package org.constir.frontend.platform;

import com.google.common.collect.ImmutableSet;

/** A format of object files, and what it can say about a symbol. */
public enum ObjectFormat {
  ELF(Feature.ALIASES, Feature.COMDATS, Feature.PROTECTED_VISIBILITY),
  MACH_O(Feature.SEGMENTS, Feature.AVAILABILITY, Feature.CF_STRINGS),
  COFF(
      Feature.ALIASES,
      Feature.COMDATS,
      Feature.PROTECTED_VISIBILITY,
      Feature.DLL_STORAGE,
      Feature.DECORATED_NAMES),
  WASM(Feature.ALIASES, Feature.COMDATS, Feature.IMPORT_NAMES, Feature.HIDDEN_BY_DEFAULT);

  /** What only some formats have. */
  public enum Feature {
    ALIASES,
    COMDATS,
    PROTECTED_VISIBILITY,
    /** {@code dllimport} and {@code dllexport}. */
    DLL_STORAGE,
    /** {@code import_name} and {@code import_module}. */
    IMPORT_NAMES,
    /** A section is named as {@code "segment,section"}. */
    SEGMENTS,
    /** {@code availability} makes a symbol weak if an older system may lack it. */
    AVAILABILITY,
    /** Clang spells a calling convention into the symbol, as in {@code f@@16}. */
    DECORATED_NAMES,
    /** Core Foundation's constant strings. */
    CF_STRINGS,
    /** Clang's driver gives definitions hidden visibility. */
    HIDDEN_BY_DEFAULT
  }

  private final ImmutableSet<Feature> features;

  ObjectFormat(Feature... features) {
    this.features = ImmutableSet.copyOf(features);
  }

  boolean has(Feature feature) {
    return features.contains(feature);
  }
}
