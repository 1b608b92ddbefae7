package org.constir.layout;

import com.google.common.base.Splitter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An LLVM target triple, taken apart. Each part has one name whichever way it was spelled, and no
 * version: {@code amd64-w64-mingw32} is {@code x86_64}, {@code w64}, {@code windows} and {@code
 * gnu}. A name that is not known stays as it was written. Immutable.
 */
public final class Triple {
  private record Synonym(Pattern spellings, String name) {
    Synonym(String spellings, String name) {
      this(Pattern.compile(spellings), name);
    }
  }

  private static final List<Synonym> ARCHITECTURES =
      List.of(
          new Synonym("amd64", "x86_64"),
          new Synonym("i[3-6]86", "i386"),
          new Synonym("arm64", "aarch64"),
          new Synonym("(arm|thumb)v7[al]?", "armv7"),
          new Synonym("thumb(.*)", "arm$1"),
          new Synonym("riscv64gc", "riscv64"),
          new Synonym("systemz", "s390x"),
          new Synonym("powerpc(.*)", "ppc$1"));

  /** Some spellings of a system also name its environment. */
  private static final List<Synonym> SYSTEMS =
      List.of(
          new Synonym("(linux|windows|emscripten)", "$1"),
          new Synonym("(darwin|macosx?)[\\d.]*", "macosx"),
          new Synonym("(ios|tvos|watchos|freebsd)[\\d.]*", "$1"),
          new Synonym("wasi(p\\d)?", "wasi"),
          new Synonym("win32", "windows"),
          new Synonym("mingw(32|64)?", "windows-gnu"),
          new Synonym("cygwin", "windows-cygnus"));

  private static final List<Synonym> ENVIRONMENTS =
      List.of(new Synonym("(android|androideabi|msvc)[\\d.]*", "$1"));

  private static final Pattern VENDOR =
      Pattern.compile("unknown|none|pc|apple|ibm|w64|redhat|suse|alpine");
  private static final Pattern BARE_METAL = Pattern.compile("eabi(hf)?|elf");

  private final String text;
  private final String architecture;
  private final String vendor;
  private final String system;
  private final String environment;

  private Triple(String text) {
    this.text = text;
    Deque<String> parts = new ArrayDeque<>(Splitter.on('-').splitToList(text));
    architecture = canonical(ARCHITECTURES, parts.remove());
    vendor = startsWithVendor(List.copyOf(parts)) ? parts.remove() : "unknown";

    boolean bare = parts.isEmpty() || spells(BARE_METAL, parts.element());
    List<String> named =
        Splitter.on('-').splitToList(bare ? "none" : canonical(SYSTEMS, parts.remove()));
    system = named.get(0).isEmpty() || named.get(0).equals("unknown") ? "none" : named.get(0);
    if (!parts.isEmpty()) {
      environment = canonical(ENVIRONMENTS, String.join("-", parts));
    } else {
      environment = named.size() > 1 ? named.get(1) : defaultEnvironment(system);
    }
  }

  /** Takes any text apart. The vendor may be left out, as in {@code x86_64-linux-gnu}. */
  public static Triple parse(String text) {
    return new Triple(text);
  }

  /** Returns the architecture, such as {@code i386} for {@code i686}, or {@code armv7}. */
  public String architecture() {
    return architecture;
  }

  /** Returns the vendor, or {@code unknown}. */
  public String vendor() {
    return vendor;
  }

  /** Returns the operating system, such as {@code macosx} for {@code darwin23}, or {@code none}. */
  public String system() {
    return system;
  }

  /**
   * Returns the environment, such as {@code gnueabihf}. If the triple names none, it is {@code gnu}
   * on Linux, {@code msvc} on Windows, and otherwise empty.
   */
  public String environment() {
    return environment;
  }

  /** Returns whether the vendor is Apple, or the system is macOS whatever the vendor. */
  public boolean isApple() {
    return vendor().equals("apple") || system().equals("macosx");
  }

  /** Returns the triple as it was written. */
  @Override
  public String toString() {
    return text;
  }

  /** An unknown word is a vendor only if a system follows it. */
  private static boolean startsWithVendor(List<String> parts) {
    if (parts.isEmpty() || SYSTEMS.stream().anyMatch(s -> spells(s.spellings, parts.get(0)))) {
      return false;
    }
    return spells(VENDOR, parts.get(0)) || (parts.size() > 1 && !spells(BARE_METAL, parts.get(1)));
  }

  private static boolean spells(Pattern pattern, String part) {
    return pattern.matcher(part).matches();
  }

  private static String defaultEnvironment(String system) {
    return switch (system) {
      case "linux" -> "gnu";
      case "windows" -> "msvc";
      default -> "";
    };
  }

  private static String canonical(List<Synonym> synonyms, String part) {
    for (Synonym synonym : synonyms) {
      Matcher matcher = synonym.spellings.matcher(part);
      if (matcher.matches()) {
        StringBuilder name = new StringBuilder();
        matcher.appendReplacement(name, synonym.name);
        return name.toString();
      }
    }
    return part;
  }
}
