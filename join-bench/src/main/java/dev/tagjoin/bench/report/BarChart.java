package dev.tagjoin.bench.report;

import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Horizontal bars of seconds in titled groups, each group on its own scale. */
public final class BarChart {
  private static final int WIDTH = 760;
  private static final int LABEL_WIDTH = 220;
  private static final int LONGEST_BAR = 460;
  private static final int LINE = 22;

  private final StringBuilder shapes = new StringBuilder();
  private int bottom;

  /** One bar; ours are drawn in colour. */
  public record Bar(String label, double seconds, boolean ours) {}

  public BarChart(String title) {
    bottom += LINE;
    text(12, "font-size=\"15\" font-weight=\"bold\"", title);
  }

  public void addGroup(String title, List<Bar> bars) {
    List<Bar> drawn =
        bars.stream()
            .filter(bar -> !Double.isNaN(bar.seconds()))
            .sorted(Comparator.comparingDouble(Bar::seconds))
            .toList();
    bottom += LINE * 3 / 2;
    text(12, "font-weight=\"bold\"", title);
    for (Bar bar : drawn) {
      bottom += LINE;
      long length = Math.round(LONGEST_BAR * bar.seconds() / drawn.get(drawn.size() - 1).seconds());
      text(LABEL_WIDTH - 8, "text-anchor=\"end\"", bar.label());
      add(
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"16\" fill=\"%s\"/>",
          LABEL_WIDTH, bottom - 13, length, bar.ours() ? "#1f6feb" : "#9aa4af");
      text(LABEL_WIDTH + length + 6, "text-anchor=\"start\"", Page.figure("%.1f s", bar.seconds()));
    }
  }

  public String toSvg() {
    return "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\""
        + WIDTH
        + "\" height=\""
        + (bottom + LINE)
        + "\" font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
        + shapes
        + "</svg>\n";
  }

  private void text(long x, String attributes, String words) {
    add(
        "<text x=\"%d\" y=\"%d\" %s>%s</text>",
        x, bottom, attributes, XmlEscapers.xmlContentEscaper().escape(words));
  }

  @FormatMethod
  private void add(String element, Object... values) {
    shapes.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
