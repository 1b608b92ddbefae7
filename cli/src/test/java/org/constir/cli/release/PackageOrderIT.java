package org.constir.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/**
 * Packages depend one way. A public package counts as two: its entry points, which lead into the
 * hidden packages under it, and its value types, which those packages may use.
 */
class PackageOrderIT {
  private static final Pattern USE =
      Pattern.compile("(?m)^\\s+(org\\.constir[\\w.]+)\\S*\\s+-> (org\\.constir[\\w.]+)");

  /** Returns which top-level class uses which. */
  private static MutableGraph<String> classes() {
    List<String> arguments = new ArrayList<>(List.of("-verbose:class", "-filter:none"));
    for (Library library : Library.values()) {
      arguments.add(library.packages().toString());
    }
    StringWriter output = new StringWriter();
    PrintWriter out = new PrintWriter(output);
    int status =
        ToolProvider.findFirst("jdeps")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new));
    assertThat(status).as("%s", output).isZero();
    MutableGraph<String> classes = GraphBuilder.directed().allowsSelfLoops(true).build();
    for (Matcher use = USE.matcher(output.toString()); use.find(); ) {
      classes.putEdge(use.group(1), use.group(2));
    }
    return classes;
  }

  private static String packageOf(String className) {
    return className.substring(0, className.lastIndexOf('.'));
  }

  @Test
  void noPackageDependsOnItself() {
    MutableGraph<String> classes = classes();
    assertThat(classes.successors("org.constir.folding.Folder")).contains("org.constir.ir.Context");
    Map<String, String> layers = new HashMap<>();
    for (String name : classes.nodes()) {
      String under = packageOf(name) + ".";
      boolean leadsIn =
          Graphs.reachableNodes(classes, name).stream()
              .anyMatch(c -> packageOf(c).startsWith(under));
      layers.put(name, packageOf(name) + (leadsIn ? " (entry points)" : ""));
    }
    MutableGraph<String> packages = GraphBuilder.directed().build();
    classes.edges().stream()
        .filter(use -> !layers.get(use.source()).equals(layers.get(use.target())))
        .forEach(use -> packages.putEdge(layers.get(use.source()), layers.get(use.target())));
    assertThat(packages.edges())
        .filteredOn(use -> Graphs.reachableNodes(packages, use.target()).contains(use.source()))
        .as("uses that lie on a cycle")
        .isEmpty();
  }
}
