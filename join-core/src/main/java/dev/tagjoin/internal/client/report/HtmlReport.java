package dev.tagjoin.internal.client.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The report as one page without scripts or links. All text passes through {@link #tag}. */
final class HtmlReport {
  static final String GENERATOR = "<meta name=\"generator\" content=\"tagjoin\">";

  private static final int MAX_REDUCER_BARS = 32;

  private final StringBuilder page = new StringBuilder();

  private record Bar(String label, long value, String note) {}

  private HtmlReport() {}

  static String of(JoinReport report) {
    return new HtmlReport().write(report);
  }

  private String write(JoinReport report) {
    page.append("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">")
        .append(GENERATOR)
        .append(
            "\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><title>Join report</title>\n<style>\n")
        .append(style())
        .append("</style></head><body>\n");
    tag("h1", "Join report");
    tag(
        "p",
        "Wrote "
            + Display.count(report.outputRows(), "row")
            + " by the "
            + Display.name(report.plan().strategy())
            + " strategy. Shuffled "
            + Display.size(report.shuffleBytes())
            + ", spilled "
            + Display.size(report.spilledBytes())
            + ".");
    report.warnings().forEach(warning -> tag("p class=\"warning\"", warning));
    report
        .nearMisses()
        .forEach(
            miss ->
                tag(
                    "p class=\"warning\"",
                    Summary.hint(miss)
                        + " ("
                        + Display.count(miss.sampledKeys(), "sampled key")
                        + ")"));
    report.inputs().forEach(this::input);
    String left = report.inputs().keySet().iterator().next();
    chart(
        "Matches per row of " + left,
        report.matchesPerRow().entrySet().stream()
            .map(
                matches ->
                    new Bar(
                        Display.number(matches.getKey())
                            + (matches.getKey() < 2
                                ? ""
                                : " to " + Display.number(2 * matches.getKey() - 1)),
                        matches.getValue(),
                        ""))
            .toList());
    chart(
        "Rows of the hottest matched keys (" + String.join(" + ", report.inputs().keySet()) + ")",
        report.hottestKeys().stream()
            .map(
                hot ->
                    new Bar(
                        Display.clip(hot.key()),
                        hot.rows().stream().mapToLong(Long::longValue).sum(),
                        hot.rows().stream()
                            .map(Display::number)
                            .collect(Collectors.joining(" + "))))
            .toList());
    reducers(report.reducerInputRows());
    tag("h2", "Plan");
    report.plan().reasons().forEach(reason -> tag("p", reason));
    return page.append("</body></html>\n").toString();
  }

  private void input(String name, JoinReport.Input input) {
    chart(
        name + ": " + Display.count(input.read(), "row") + " read",
        List.of(
            new Bar("matched", input.matched(), ""),
            new Bar("unmatched", input.unmatched(), ""),
            new Bar("null key", input.nullKey(), ""),
            new Bar("rejected", input.rejected(), "")));
    if (input.filtered() > 0) {
      tag("p", "The filter dropped " + Display.count(input.filtered(), "more row") + ".");
    }
    if (!input.unmatchedKeys().isEmpty()) {
      page.append("<p>Some unmatched keys: ");
      input.unmatchedKeys().forEach(key -> tag("code", Display.clip(key)));
      page.append("</p>\n");
    }
  }

  private void reducers(List<Long> rows) {
    Stream<Bar> bars =
        IntStream.range(0, rows.size())
            .mapToObj(reducer -> new Bar("reducer " + reducer, rows.get(reducer), ""));
    if (rows.size() <= MAX_REDUCER_BARS) {
      chart("Rows per reducer", bars.toList());
    } else {
      chart(
          "Rows of the busiest of "
              + Display.count(rows.size(), "reducer")
              + " (mean "
              + Display.number(rows.stream().mapToLong(Long::longValue).sum() / rows.size())
              + ")",
          bars.sorted(Comparator.comparingLong(Bar::value).reversed())
              .limit(MAX_REDUCER_BARS)
              .toList());
    }
  }

  private void chart(String title, List<Bar> bars) {
    if (bars.isEmpty()) {
      return;
    }
    tag("h2", title);
    long most = Math.max(1, bars.stream().mapToLong(Bar::value).max().orElseThrow());
    page.append("<table>\n");
    for (Bar bar : bars) {
      page.append("<tr>");
      tag("th scope=\"row\"", bar.label());
      tag("td class=\"value\"", bar.note().isEmpty() ? Display.number(bar.value()) : bar.note());
      page.append("<td><div class=\"bar\" style=\"width:")
          .append(Math.ceil(bar.value() * 1000.0 / most) / 10)
          .append("%\"></div></td></tr>\n");
    }
    page.append("</table>\n");
  }

  private void tag(String opening, String text) {
    page.append('<')
        .append(opening)
        .append('>')
        .append(HtmlEscapers.htmlEscaper().escape(text))
        .append("</")
        .append(Splitter.on(' ').split(opening).iterator().next())
        .append(">\n");
  }

  private static String style() {
    try {
      return Resources.toString(Resources.getResource(HtmlReport.class, "report.css"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
