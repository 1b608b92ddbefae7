package org.constir.frontend.eval.emit;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.stream.Stream;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Contents;
import org.constir.frontend.platform.ObjectFormat.Feature;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CallingConvention;
import org.constir.ir.Comdat;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.Linkage;
import org.jspecify.annotations.Nullable;

/** What the linker is told of a declaration: linkage, visibility, section and alignment. */
final class SymbolAttributes {
  private SymbolAttributes() {}

  /** Adds what variables, functions and aliases have alike. */
  static GlobalAttributes linked(GlobalAttributes plain, Declaration declaration) {
    boolean defined = plain.has(Trait.DEFINITION);
    Linkage linkage = linkage(declaration, defined);
    GlobalAttributes attributes = plain.withLinkage(linkage);
    if (declaration.is(Declaration.Trait.THREAD_LOCAL)) {
      attributes = attributes.with(Trait.THREAD_LOCAL);
    }
    if (linkage.isLocal()) {
      return attributes;
    } else if (defined && declaration.is(Declaration.Trait.DLL_EXPORT)) {
      return attributes.with(Trait.DLL_EXPORT);
    } else if (!defined && declaration.is(Declaration.Trait.DLL_IMPORT)) {
      return attributes.with(Trait.DLL_IMPORT);
    } else if (declaration.is(Declaration.Trait.HIDDEN)) {
      return attributes.with(Trait.HIDDEN);
    }
    return declaration.is(Declaration.Trait.PROTECTED)
        ? attributes.with(Trait.PROTECTED)
        : attributes;
  }

  static Linkage linkage(Declaration declaration, boolean defined) {
    if (declaration.is(Declaration.Trait.WEAK)) {
      return defined ? Linkage.WEAK : Linkage.EXTERN_WEAK;
    } else if (!defined) {
      return Linkage.EXTERNAL;
    } else if (declaration.is(Declaration.Trait.INTERNAL)) {
      return declaration.is(Declaration.Trait.PRIVATE) ? Linkage.PRIVATE : Linkage.INTERNAL;
    } else if (declaration.is(Declaration.Trait.SELECT_ANY)) {
      return Linkage.WEAK_ODR;
    }
    return declaration instanceof Variable variable && isCommon(variable)
        ? Linkage.COMMON
        : Linkage.EXTERNAL;
  }

  private static boolean isCommon(Variable variable) {

    boolean alignable =
        Platform.of(variable.type().target()).allowsAlignedCommon()
            || variable.requestedAlignment().isEmpty();
    return variable.is(Declaration.Trait.COMMON)
        && variable.isDefined()
        && variable.initializer().isEmpty()
        && !variable.is(Declaration.Trait.THREAD_LOCAL)
        && Arrays.stream(Variable.Content.values())
            .allMatch(content -> variable.section(content).isEmpty())
        && alignable;
  }

  /** Adds the calling convention of a function. */
  static GlobalAttributes called(GlobalAttributes plain, CallingConvention convention) {
    return plain.withCallingConvention(
        switch (convention.kind()) {
          case CDECL, PASCAL -> "ccc";
          case STDCALL -> "x86_stdcallcc";
          case FASTCALL -> "x86_fastcallcc";
          case THISCALL -> "x86_thiscallcc";
          case VECTORCALL -> "x86_vectorcallcc";
          case REGCALL -> "x86_regcallcc";
          case INTEL_OCL_BICC -> "intel_ocl_bicc";
          case MS_ABI -> "win64cc";
          case SYSV_ABI -> "x86_64_sysvcc";
          case AAPCS -> "arm_aapcscc";
          case AAPCS_VFP -> "arm_aapcs_vfpcc";
          case AARCH64_VECTOR_PCS -> "aarch64_vector_pcs";
          case AARCH64_SVE_PCS -> "aarch64_sve_vector_pcs";
          case RISCV_VECTOR_CC -> "riscv_vector_cc";
          case SWIFTCALL -> "swiftcc";
          case SWIFTASYNCCALL -> "swifttailcc";
          case PRESERVE_MOST -> "preserve_mostcc";
          case PRESERVE_ALL -> "preserve_allcc";
          case PRESERVE_NONE -> "preserve_nonecc";
        });
  }

  /** Adds the alignment and the section of a variable, given its block. */
  static GlobalAttributes placed(GlobalAttributes linked, Variable variable, Block block) {
    CType type = block.type();
    GlobalAttributes aligned =
        linked.withAlignment(
            variable.requestedAlignment().orElseGet(() -> type.target().globalAlignment(type)));
    if (linked.linkage() == Linkage.WEAK_ODR && Platform.of(type.target()).has(Feature.COMDATS)) {
      aligned = aligned.withComdat(new Comdat(variable.symbol(), Comdat.Selection.ANY));
    }
    return variable.section(content(linked, block)).map(aligned::withSection).orElse(aligned);
  }

  private static Variable.Content content(GlobalAttributes attributes, Block block) {
    if (!attributes.has(Trait.DEFINITION)) {
      return Variable.Content.DATA;
    }
    Contents contents = block.contents();
    if (attributes.has(Trait.CONSTANT)) {
      return contents.hasLinks() ? Variable.Content.RELOCATED : Variable.Content.READ_ONLY;
    }
    return contents.firstNonZero(0, contents.size) == contents.size
        ? Variable.Content.ZERO
        : Variable.Content.DATA;
  }

  /** A global is immutable, so one that was made too early, or by others, may not fit. */
  static void checkAgreement(Declaration declaration, GlobalValue global, boolean defined) {
    String misfit = misfit(declaration, global, defined);
    checkArgument(
        misfit == null,
        "'%s' already has the global %s, which %s",
        declaration.name(),
        global,
        misfit);
  }

  private static @Nullable String misfit(
      Declaration declaration, GlobalValue global, boolean defined) {
    GlobalAttributes attributes = global.attributes();
    GlobalAttributes wanted =
        linked(
            defined
                ? GlobalAttributes.definition(attributes.valueType())
                : GlobalAttributes.declaration(attributes.valueType()),
            declaration);
    if (defined && !attributes.has(Trait.DEFINITION)) {
      return "is not a definition";
    } else if (!declaration.is(Declaration.Trait.INTERNAL)
        && !global.name().equals(GlobalValue.nameOfSymbol(declaration.symbol()))) {
      return "has another name";
    } else if (wanted.linkage().isInterposable()
        ? !attributes.linkage().isInterposable()
        : attributes.linkage().isLocal() != wanted.linkage().isLocal()) {
      return "has another linkage";
    } else if (wanted.has(Trait.THREAD_LOCAL) != attributes.has(Trait.THREAD_LOCAL)) {
      return "differs in being thread-local";
    } else if (!defined) {
      return null;
    } else if (Stream.of(Trait.HIDDEN, Trait.PROTECTED, Trait.DLL_EXPORT)
        .anyMatch(trait -> wanted.has(trait) && !attributes.has(trait))) {
      return "has another visibility";
    } else if (declaration.redirection().isPresent()
        == (global instanceof GlobalVariable || global instanceof GlobalFunction)) {
      return "differs in being an alias";
    }
    return declaration instanceof Variable variable && global instanceof GlobalVariable
        ? misplacement(variable, attributes)
        : null;
  }

  private static @Nullable String misplacement(Variable variable, GlobalAttributes attributes) {
    if (Arrays.stream(Variable.Content.values())
        .map(variable::section)
        .noneMatch(section -> section.isEmpty() || section.equals(attributes.section()))) {
      return "is in another section";
    }
    int least = variable.type().qualifiers().isUnaligned() ? 1 : variable.alignment();
    return attributes.alignment() != 0 && attributes.alignment() < least ? "is less aligned" : null;
  }
}
