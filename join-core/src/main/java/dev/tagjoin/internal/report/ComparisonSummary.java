package dev.tagjoin.internal.report;

import com.google.common.base.Strings;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.result.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The summary's lines about a comparison. */
final class ComparisonSummary {
  private static final int EXAMPLES_OF_A_COLUMN = 2;
  private static final int COLUMNS_WITH_EXAMPLES = 5;
  private static final int COLUMNS_WITH_CAUSES = 20;
  private static final int SHARED_CHARACTERS = 12;

  private ComparisonSummary() {}

  static List<String> of(Comparison found, Map<String, Long> changed) {
    List<String> lines = new ArrayList<>(List.of("Rows: " + Differences.rowsInWords(found) + "."));
    if (!changed.isEmpty()) {
      lines.add(
          "Changed: "
              + Display.list(
                  changed.entrySet().stream()
                      .map(
                          column ->
                              column.getKey() + " in " + Display.count(column.getValue(), "row"))
                      .toList())
              + ".");
    }
    int seen = 0;
    int withCauses = 0;
    for (Comparison.Column column : found.differingColumns()) {
      if (!column.causes().isEmpty() && withCauses++ < COLUMNS_WITH_CAUSES) {
        column.causes().forEach(cause -> lines.add(line(column, Causes.inWords(cause))));
      }
      if (seen++ < COLUMNS_WITH_EXAMPLES) {
        addValues(column, lines);
      }
    }
    if (withCauses > COLUMNS_WITH_CAUSES) {
      lines.add(
          Message.of(
              "  The report has the causes of %s.",
              Display.count(withCauses - COLUMNS_WITH_CAUSES, "more column")));
    }
    if (!Differences.uncomparedInWords(found).isEmpty()) {
      lines.add("Not compared: " + Differences.uncomparedInWords(found) + ".");
    }
    lines.add((Differences.verdict(found) + " " + Differences.limitInWords(found)).strip());
    return lines;
  }

  private static String line(Comparison.Column column, String text) {
    return "  " + Display.clip(column.name()) + ": " + text;
  }

  private static void addValues(Comparison.Column column, List<String> lines) {
    boolean isConstant =
        column.causes().stream()
            .anyMatch(
                cause ->
                    cause.kind() == Comparison.Cause.Kind.OFFSET && cause.rows() == column.rows());
    if (column.largestDifference().isPresent() && column.rows() > 1 && !isConstant) {
      lines.add(
          line(column, "the largest difference is " + DifferingColumn.largestInWords(column)));
    }
    column.examples().stream()
        .limit(EXAMPLES_OF_A_COLUMN)
        .map(
            example ->
                Message.of(
                    "  %s at %s: %s -> %s",
                    Display.clip(column.name()),
                    Summary.value(example.key()),
                    value(example.before(), example.after()),
                    value(example.after(), example.before())))
        .forEach(lines::add);
  }

  /** Returns a value from near where it leaves the other, if a line would end before that. */
  private static String value(@Nullable String text, @Nullable String other) {
    if (text == null || other == null) {
      return Summary.value(text);
    }
    String shared = Strings.commonPrefix(text, other);
    return Summary.value(
        shared.codePointCount(0, shared.length()) < Summary.SHOWN_CHARACTERS
            ? text
            : "..." + text.substring(text.offsetByCodePoints(shared.length(), -SHARED_CHARACTERS)));
  }
}
