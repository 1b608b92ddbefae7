package org.constir.cli;

import com.google.common.base.Ascii;
import com.google.common.io.CharStreams;
import com.google.gson.FormattingStyle;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.c.CDeclaration;
import org.constir.frontend.c.CValue;
import org.constir.frontend.c.EnumDecl;
import org.constir.frontend.c.EnumeratorDecl;
import org.constir.frontend.c.FunctionDecl;
import org.constir.frontend.c.MacroDecl;
import org.constir.frontend.c.RecordDecl;
import org.constir.frontend.c.SymbolDecl;
import org.constir.frontend.c.TagDecl;
import org.constir.frontend.c.TranslationUnit;
import org.constir.frontend.c.TypedefDecl;
import org.constir.frontend.c.VariableDecl;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CallingConvention;

/** Prints declarations as JSON, one on each line. */
final class JsonListing {
  private static final int VERSION = 1;
  private static final FormattingStyle ONE_LINE =
      FormattingStyle.COMPACT.withSpaceAfterSeparators(true);

  private final Terminal terminal;
  private final TranslationUnit unit;

  /** Gathers an entry's many small pieces, for each of which the terminal would take locks. */
  private final StringBuilder pending = new StringBuilder();

  private final JsonWriter json = new JsonWriter(CharStreams.asWriter(pending));

  /** Numbers the structs, unions and enums without a tag, so that their users can name them. */
  private final Map<CType, Integer> ids = new HashMap<>();

  JsonListing(Terminal terminal, TranslationUnit unit) {
    this.terminal = terminal;
    this.unit = unit;

    for (TagDecl tag : unit.declarations(TagDecl.class)) {
      if (tag.name().isEmpty()) {
        ids.put(tag.type(), ids.size() + 1);
      }
    }
  }

  void print(List<CDeclaration> declarations) throws IOException {
    json.setFormattingStyle(FormattingStyle.PRETTY);
    json.beginObject().name("version").value(VERSION);
    json.name("target").value(unit.target().triple());
    json.name("declarations").beginArray();
    for (CDeclaration declaration : declarations) {
      json.beginObject().setFormattingStyle(ONE_LINE);
      entry(declaration);
      json.endObject().setFormattingStyle(FormattingStyle.PRETTY);
      terminal.out.append(pending);
      pending.setLength(0);
    }
    json.endArray().endObject();
    terminal.out.append(pending).append('\n');
  }

  private void entry(CDeclaration declaration) throws IOException {
    json.name("kind").value(kind(declaration));
    json.name("name").value(declaration.name());
    json.name("file").value(declaration.file());
    json.name("line").value(declaration.line());
    if (declaration instanceof TagDecl tag) {
      tag(tag);
      return;
    }
    type(declaration.type());
    if (declaration instanceof MacroDecl macro) {
      value(macro.value());
      json.name("expansion").value(macro.expansion());
    } else if (declaration instanceof EnumeratorDecl enumerator) {
      json.name("value").value(enumerator.value().toString());
    } else if (declaration instanceof FunctionDecl function) {
      function(function);
    } else if (declaration instanceof VariableDecl variable) {
      variable(variable);
    } else {
      layout(declaration.type());
      callback(declaration.type());
    }
  }

  private static String kind(CDeclaration declaration) {
    if (declaration instanceof RecordDecl record) {
      return record.type().isUnion() ? "union" : "struct";
    } else if (declaration instanceof SymbolDecl) {
      return declaration instanceof FunctionDecl ? "function" : "variable";
    } else if (declaration instanceof EnumDecl) {
      return "enum";
    } else if (declaration instanceof EnumeratorDecl) {
      return "enumerator";
    }
    return declaration instanceof TypedefDecl ? "typedef" : "macro";
  }

  private void type(CType type) throws IOException {
    type(type, type);
  }

  private void type(CType type, CType canonical) throws IOException {
    String written = type.declareAsWritten("");
    json.name("type").value(written);
    if (!written.equals(canonical.toString())) {
      json.name("canonicalType").value(canonical.toString());
    }
    Optional<Integer> untagged = Listings.untagged(type).map(ids::get);
    if (untagged.isPresent()) {
      json.name("untagged").value(untagged.get());
    }
  }

  private void layout(CType type) throws IOException {
    if (type.isComplete()) {
      json.name("size").value(type.size()).name("alignment").value(type.alignment());
    }
  }

  private void value(CValue value) throws IOException {
    optional("value", value.integer());
    optional("float", value.floating());
    optional("string", value.string());
    if (value.address().isPresent()) {
      json.name("address").value(Long.toUnsignedString(value.address().getAsLong()));
    }
  }

  private void optional(String key, Optional<?> value) throws IOException {
    if (value.isPresent()) {
      json.name(key).value(value.get().toString());
    }
  }

  private void tag(TagDecl tag) throws IOException {
    json.name("type").value(tag.type().toString());
    if (tag.name().isEmpty()) {
      json.name("id").value(ids.get(tag.type()));
    }
    json.name("state").value(Ascii.toLowerCase(tag.state().name()));
    optional("error", tag.failure().map(failure -> failure.message()));
    if (tag.state() != TagDecl.State.FAILED) {
      layout(tag.type());
      if (tag.type() instanceof CEnum type && type.isComplete()) {
        json.name("underlyingType").value(type.underlying().toString());
      }
    }
    if (tag.state() == TagDecl.State.DEFINED && tag.type() instanceof CRecord record) {
      json.name("fields").beginArray();
      for (CField field : record.fields()) {
        field(field);
      }
      json.endArray();
    } else if (tag.state() == TagDecl.State.DEFINED && tag.type() instanceof CEnum type) {
      json.name("enumerators").beginArray();
      for (CEnum.Enumerator enumerator : type.enumerators()) {
        json.value(enumerator.name());
      }
      json.endArray();
    }
  }

  private void field(CField field) throws IOException {
    json.beginObject().name("name").value(field.name());
    type(field.type());
    json.name("offset").value(field.offset());
    if (field.isBitField()) {
      json.name("bitOffset").value(field.bitOffset()).name("bitWidth").value(field.bitWidth());
    } else {
      json.name("size").value(field.size());
    }
    callback(field.type());
    json.endObject();
  }

  private void symbol(SymbolDecl symbol) throws IOException {
    json.name("linkage").value(Ascii.toLowerCase(symbol.linkage().name()));
    optional("linkName", symbol.linkName());
    json.name("defined").value(symbol.isDefined());
    flag("weak", symbol.is(Trait.WEAK));
    flag("threadLocal", symbol.is(Trait.THREAD_LOCAL));
    flag("dllImport", symbol.is(Trait.DLL_IMPORT));
  }

  private void flag(String key, boolean present) throws IOException {
    if (present) {
      json.name(key).value(true);
    }
  }

  private void variable(VariableDecl variable) throws IOException {
    if (variable.type().isComplete()) {
      json.name("size").value(variable.type().size()).name("alignment").value(variable.alignment());
    }
    callback(variable.type());
    symbol(variable);
    if (variable.value().isPresent()) {
      value(variable.value().get());
    }
  }

  private void function(FunctionDecl function) throws IOException {
    symbol(function);
    json.name("inline").value(function.isInline());
    signature(function.type());
    Optional<List<VariableDecl>> statics = Listings.statics(function, terminal);
    if (function.isDefined() && statics.isPresent()) {
      json.name("staticVariables").beginArray();
      for (VariableDecl variable : statics.get()) {
        json.beginObject();
        entry(variable);
        json.endObject();
      }
      json.endArray();
    }
  }

  /** Describes a callback that is written out here, and not named by a typedef. */
  private void callback(CType type) throws IOException {
    CType callee =
        type instanceof CPointer pointer && type.typedef().isEmpty() ? pointer.pointee() : type;
    if (callee instanceof CFunction function && callee.typedef().isEmpty()) {
      signature(function);
    }
  }

  private void signature(CFunction function) throws IOException {
    CallingConvention convention = function.convention();
    json.name("convention").value(Ascii.toLowerCase(convention.kind().name()));
    if (convention.registerParameters().isPresent()) {
      json.name("regparm").value(convention.registerParameters().getAsInt());
    }
    json.name("result").beginObject();
    type(function.resultType());
    callback(function.resultType());
    json.endObject().name("parameters").beginArray();
    for (CFunction.Parameter parameter : function.parameters()) {
      json.beginObject().name("name").value(parameter.name());
      type(parameter.type(), parameter.type().decayed().unqualified());
      callback(parameter.type());
      json.endObject();
    }
    json.endArray().name("variadic").value(function.isVariadic());
  }
}
