package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import java.util.List;
import java.util.stream.Collectors;

/** Prints a logical plan, so that a rule's effect can be read and tested. */
final class PlanPrinter {
  private PlanPrinter() {}

  static String print(Node node) {
    return Setting.spell(line(node))
        + "\n"
        + node.inputs().stream().map(input -> print(input).indent(2)).collect(Collectors.joining());
  }

  private static String line(Node node) {
    if (node instanceof Node.Scan scan) {
      List<String> limits =
          scan.keyLimits().stream()
              .map(
                  limit -> limit.column() + " in key " + (limit.part() + 1) + " of " + limit.scan())
              .toList();
      return "Scan "
          + scan.name()
          + named("key", scan.key())
          + named("required", scan.required())
          + named("mentioned", scan.mentioned())
          + named("filters", scan.filters())
          + named("skipping", limits);
    } else if (node instanceof Node.Where where) {
      return "Where " + where.tests();
    } else if (node instanceof Node.Keyed step) {
      return Message.of("Keyed %s %s", Display.name(step.operation()), Display.name(step.type()))
          + named("with", step.operation().given(step.settings()).and(step.options()).mentions());
    } else if (node instanceof Node.Unique unique) {
      return "Unique" + (unique.demand().isGuess() ? " as a guess" : "");
    } else if (node instanceof Node.CheckedApart) {
      return "Checked in a pass of its own";
    } else if (node instanceof Node.AtMost limit) {
      return "AtMost " + limit.most();
    } else if (node instanceof Node.Project project) {
      return "Project" + named("with", project.settings().mentions());
    }
    return node instanceof Node.Write write ? "Write " + Display.name(write.mode()) : "Sample";
  }

  private static String named(String name, List<?> values) {
    return values.isEmpty() ? "" : " " + name + "=" + values;
  }
}
