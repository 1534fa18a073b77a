package dev.tagjoin.bench.report;

import java.util.List;
import java.util.Locale;

/** A Markdown page, built from top to bottom. */
public final class Page {
  private final StringBuilder text = new StringBuilder();

  /** Formats a figure, or says that there is none. */
  public static String figure(String format, double value) {
    return Double.isNaN(value) ? "n/a" : String.format(Locale.ROOT, format, value);
  }

  public void heading(String title) {
    paragraph("## " + title);
  }

  public void paragraph(String words) {
    text.append(text.isEmpty() ? "" : "\n").append(words).append('\n');
  }

  /** Starts a table, which the next calls of {@link #row} fill. */
  public void table(String... headings) {
    text.append('\n');
    row(headings);
    text.append("|---".repeat(headings.length)).append("|\n");
  }

  public void row(String... cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  public void targets(List<Target> targets) {
    table("Figure", "Measured", "At most", "Holds");
    for (Target target : targets) {
      String holds = target.measured() <= target.limit() ? "yes" : "**no**";
      row(
          target.name(),
          figure("%.3g", target.measured()),
          figure("%.3g", target.limit()),
          Double.isNaN(target.measured()) ? "n/a" : holds);
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
