package dev.tagjoin.internal.report;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.result.JoinReport;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The report in a few lines for a terminal. */
final class Summary {
  static final int SHOWN_CHARACTERS = 40;

  private Summary() {}

  static String of(Report report) {
    List<String> lines = new ArrayList<>();
    lines.add(
        Message.of(
            "Wrote %s (%s).",
            Display.count(report.outputRows(), "row"),
            report.steps().size() > 1
                ? Display.count(report.jobs(), "job")
                : Display.name(report.plan().strategy())));
    for (int index = 0; index < report.steps().size(); index++) {
      JoinReport step = report.steps().get(index);
      if (step != report) {
        lines.add(
            Message.of(
                "Step %s gave %s (%s).",
                index + 1,
                Display.count(step.outputRows(), "row"),
                Display.name(step.plan().strategy())));
      }
      String manner = report.metadata().steps().get(index).outline().manner();
      int width = step.inputs().keySet().stream().mapToInt(String::length).max().orElse(0) + 1;
      step.inputs()
          .forEach(
              (name, input) ->
                  lines.add(
                      "  " + Strings.padEnd(name + ":", width, ' ') + " " + counts(input, manner)));
    }
    report
        .comparison()
        .ifPresent(found -> lines.addAll(ComparisonSummary.of(found, report.changedColumns())));
    report.reconciliation().ifPresent(found -> lines.addAll(MatchSummary.of(found)));
    report
        .applied()
        .ifPresent(
            done -> {
              lines.add("Applied: " + Applied.inWords(done) + ".");
              if (!done.unusedColumns().isEmpty()) {
                lines.add(
                    "Columns of the changes that were not used: "
                        + Display.list(done.unusedColumns())
                        + ".");
              }
            });
    if (!report.metadata().partitionsInWords().isEmpty()) {
      lines.add("Partitions: " + report.metadata().partitionsInWords() + ".");
    }
    report.snapshot().ifPresent(id -> lines.add("Committed snapshot " + id + "."));
    report.warnings().forEach(warning -> lines.add("Warning: " + warning));
    report.nearMisses().forEach(miss -> lines.add(hint(miss)));
    return String.join("\n", lines);
  }

  /** Returns a value in quotes and cut short, or the word null. */
  static String value(@Nullable String text) {
    return text == null ? "null" : "'" + Display.clip(text, SHOWN_CHARACTERS) + "'";
  }

  private static String counts(JoinReport.Input input, String manner) {
    String examples =
        input.unmatchedKeys().stream()
            .limit(3)
            .map(key -> "'" + Display.clip(key, 24) + "'")
            .collect(Collectors.joining(", "));
    return Display.number(input.read())
        + " read, "
        + Display.number(input.matched())
        + " matched, "
        + Display.number(input.unmatched())
        + " unmatched"
        + (examples.isEmpty()
            ? ""
            : (manner.isEmpty() ? " (such as " : " (among the rows of ") + examples + ")")
        + unlessZero(
            input.nullKey(),
            Message.of(
                "with a null key%s",
                switch (manner) {
                  case "interval" -> ", point or bound";
                  case "as-of" -> " or time";
                  default -> "";
                }))
        + unlessZero(input.rejected(), "rejected")
        + unlessZero(input.filtered(), "more filtered out")
        + (input.comments() == 0 ? "" : ", " + Display.count(input.comments(), "comment line"))
        + (input.snapshot().isEmpty() ? "" : ", from snapshot " + input.snapshot().getAsLong())
        + (skipped(input).isEmpty() ? "" : "; " + skipped(input));
  }

  private static String unlessZero(long rows, String what) {
    return rows == 0 ? "" : ", " + Display.number(rows) + " " + what;
  }

  static String hint(JoinReport.NearMiss miss) {
    return "Near miss (" + miss.cause() + "): " + miss.example() + ". Try " + miss.remedy();
  }

  /** What was not read, since the other side has none of its keys. Empty if all was read. */
  static String skipped(JoinReport.Input input) {
    String parts =
        Joiner.on(" and ")
            .skipNulls()
            .join(
                input.skippedFiles() == 0
                    ? null
                    : Display.count(input.skippedFiles(), "file")
                        + " ("
                        + Display.size(input.skippedBytes())
                        + ")",
                input.skippedRows() == 0 ? null : Display.count(input.skippedRows(), "row"));
    return parts.isEmpty() ? "" : parts + " skipped by key";
  }
}
