package org.constir.text.read;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.constir.internal.Names;
import org.constir.ir.Context;
import org.constir.ir.GlobalValue;
import org.constir.ir.Omission;
import org.constir.layout.DataLayout;
import org.constir.layout.Triple;
import org.jspecify.annotations.Nullable;

/** What the names in a text refer to, apart from types and the values of a function. */
final class Scope {
  final Context context;
  final Renumbering renumbering;
  DataLayout layout;
  Triple triple = Triple.parse("");

  /** The name in the context of each global that the text calls by a number. */
  final Map<String, String> numberedGlobals;

  /** The offset of the first mention of each block in a {@code blockaddress}. */
  final Map<Renumbering.Block, Integer> addressedBlocks = new LinkedHashMap<>();

  /** What the header of each function promises, by its name in the text. */
  final Map<String, CallPromises> callees = new HashMap<>();

  /** What has been passed over. */
  final Set<Omission> omissions = EnumSet.noneOf(Omission.class);

  /** Whether the text is a whole module, so that numbers mean only what it declares. */
  final boolean wholeModule;

  Scope(Context context, DataLayout layout, Renumbering renumbering, boolean wholeModule) {
    this(context, layout, renumbering, wholeModule, new HashMap<>());
  }

  private Scope(
      Context context,
      DataLayout layout,
      Renumbering renumbering,
      boolean wholeModule,
      Map<String, String> numberedGlobals) {
    this.context = context;
    this.layout = layout;
    this.renumbering = renumbering;
    this.wholeModule = wholeModule;
    this.numberedGlobals = numberedGlobals;
  }

  /** Returns a scope with the same globals for another thread, once all are declared. */
  Scope fork() {
    return new Scope(context, layout, renumbering, wholeModule, numberedGlobals);
  }

  @Nullable GlobalValue findGlobal(String name) {
    String actual = wholeModule && Names.isNumber(name) ? numberedGlobals.get(name) : name;
    return actual == null ? null : context.global(actual).orElse(null);
  }

  /** Returns the address space of a function that states none. */
  int programAddressSpace() {
    return layout.addressSpaceNamed("P").orElse(0);
  }
}
