package dev.tagjoin.internal.connector.csv;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.text.Dialect;
import dev.tagjoin.internal.connector.text.Lines;
import dev.tagjoin.internal.connector.text.Lookahead;
import dev.tagjoin.internal.connector.text.TextFile;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Works out one file's delimiter and first line, or says which option would settle it. */
final class HeaderFinder {
  private static final List<String> USUAL_DELIMITERS = List.of(",", ";", "\t", "|");

  /** The header, or the first row of a table without one. */
  record Found(Preview preview, int index) {
    Preview.Line line() {
      return preview.lines().get(index);
    }

    /** Returns the first lines below it whose quotes are sound. */
    List<Preview.Line> rows() {
      return preview.lines().stream().skip(index + 1L).filter(row -> row.width() > 0).toList();
    }
  }

  private final TextFile file;
  private final TextOptions options;
  private final Configuration conf;
  private final String shown;
  private final List<String> keyNames;
  private final List<Preview> previews = new ArrayList<>();

  /** {@code file}'s data start is after the lines that the user skips. */
  HeaderFinder(TextFile file, TextOptions options, Configuration conf) {
    this.file = file;
    this.options = options;
    this.conf = conf;
    this.shown = file.input().shown();
    this.keyNames = options.keys().stream().filter(key -> ColumnNames.number(key) < 0).toList();
  }

  /** Returns null for a file without any row. {@code likely} is an earlier part's dialect. */
  @Nullable Found find(@Nullable Found likely) throws IOException {
    try (Lookahead text = new Lookahead(file, conf)) {
      return find(likely, text);
    }
  }

  private @Nullable Found find(@Nullable Found likely, Lookahead text) throws IOException {
    if (likely != null) {
      Preview preview = read(likely.preview().dialect().separator(), text);
      if (!preview.lines().isEmpty()
          && (!options.header() || preview.lines().get(0).cells().equals(likely.line().cells()))) {
        return new Found(preview, 0);
      }
    }
    for (String delimiter : delimiters()) {
      previews.add(read(delimiter, text));
    }
    if (previews.stream().anyMatch(preview -> preview.lines().isEmpty())) {
      return null;
    }
    Found found = keyNames.isEmpty() ? byShape() : byNames();
    if (options.header() && found.line().fault() != null) {
      throw found.line().fault();
    }
    return found;
  }

  private List<String> delimiters() {
    if (options.delimiter() != null) {
      return List.of(options.delimiter());
    }
    return options.dialect() == null
        ? USUAL_DELIMITERS
        : List.of(Dialect.separatorOf(options.dialect()));
  }

  private Preview read(String delimiter, Lookahead text) throws IOException {
    Dialect usual = Dialect.of(delimiter, options);
    Preview plain = read(usual, text);
    if (!options.header()
        || usual.trim()
        || usual.writer() != null
        || delimiter.endsWith(" ")
        || count(plain.lines(), Preview.Spacing.ALWAYS) == 0) {
      return plain;
    }
    Preview spaced = read(usual.withSpaces(), text);
    return !spaced.lines().isEmpty() && hasSpacesThroughout(spaced) ? spaced : plain;
  }

  private Preview read(Dialect dialect, Lookahead text) throws IOException {
    return Preview.read(file.laidOut(dialect, file.dataStart()), options.header(), text, conf);
  }

  /**
   * Returns whether a space follows each separator of the header, and of most rows. A few rows that
   * were typed without it must not make data of all the other spaces. Names that are padded on both
   * sides show another form, which the user must ask to have trimmed.
   */
  private boolean hasSpacesThroughout(Preview preview) {
    Found header = keyNames.isEmpty() ? firstSound(preview) : headerIn(preview);
    return header != null
        && header.line().spacing() == Preview.Spacing.ALWAYS
        && header.line().cells().stream().noneMatch(name -> name.endsWith(" "))
        && count(header.rows(), Preview.Spacing.ALWAYS)
            >= count(header.rows(), Preview.Spacing.NOT_ALWAYS);
  }

  private static long count(List<Preview.Line> lines, Preview.Spacing spacing) {
    return lines.stream().filter(line -> line.spacing() == spacing).count();
  }

  private Found byNames() throws IOException {
    List<Found> fits = previews.stream().map(this::headerIn).filter(Objects::nonNull).toList();
    if (fits.isEmpty()) {
      throw notFound();
    }
    List<Found> wide = fits.stream().filter(fit -> fit.line().width() > 1).toList();
    Found found = wide.isEmpty() ? fits.get(0) : best(wide);
    Preview.Line header = found.line();
    for (Preview.Line other : found.preview().lines().subList(0, searchedLines(found.preview()))) {
      boolean rival =
          other.start() < header.start()
              ? other.width() > 1
                  && other.width() == header.width()
                  && other.filled() == other.width()
              : other.filled() > header.filled() && other.hasAll(keyNames);
      if (rival) {
        long line = Lines.numberAt(file, header.start(), conf);
        throw Arguments.invalid(
            "Line %s of %s holds the key's name, but line %s looks like a header too: %s\n"
                + "Say how many lines stand above the header, as with %s for line %s.",
            line,
            shown,
            Lines.numberAt(file, other.start(), conf),
            Display.list(other.cells()),
            Setting.SKIP_ROWS.to(line - 1),
            line);
      }
    }
    return found;
  }

  // A title may hold the key's name too, so a much fuller line further down wins.
  private @Nullable Found headerIn(Preview preview) {
    Found header = null;
    for (int i = 0; i < searchedLines(preview); i++) {
      Preview.Line line = preview.lines().get(i);
      if (line.hasAll(keyNames)
          && (header == null || line.filled() >= 2 * header.line().filled())) {
        header = new Found(preview, i);
      }
    }
    return header;
  }

  private int searchedLines(Preview preview) {
    return options.skipRows() == null ? preview.lines().size() : 1;
  }

  private InvalidJoinException notFound() throws BadRow {
    // The likeliest header is the first line of the width that most lines share.
    Found guess =
        previews.stream()
            .flatMap(
                preview ->
                    IntStream.range(0, searchedLines(preview)).mapToObj(i -> new Found(preview, i)))
            .max(
                Comparator.comparingLong(
                    fit -> fit.line().filled() < 2 ? 0 : fit.preview().agreeingWith(fit.index())))
            .orElseThrow();
    for (Preview.Line line : List.of(guess.preview().lines().get(0), guess.line())) {
      if (line.fault() != null) {
        throw line.fault();
      }
    }
    String missing =
        keyNames.stream()
            .filter(name -> !guess.line().hasAll(List.of(name)))
            .findFirst()
            .orElseThrow();
    return Arguments.invalid(
        "%s%s%s\nFor a file without a header, use %s and column numbers.",
        Columns.missing(guess.line().cells(), missing, shown),
        guess.line().width() == 1
            ? "\nIf those are several, name their separator with " + Setting.DELIMITER + "."
            : "",
        guess.line().hasQuotesAfterSpaces() ? "\n" + Hints.trimFields() : "",
        // A feed is always the right side, and its table keeps its header.
        options.has(Setting.FEED) ? Setting.NO_HEADER.on("right", "") : Setting.NO_HEADER);
  }

  private Found byShape() throws BadRow {
    List<Found> firsts = previews.stream().map(HeaderFinder::firstSound).toList();
    List<Found> wide = firsts.stream().filter(first -> first.line().width() > 1).toList();
    Found found = wide.isEmpty() ? firsts.get(0) : best(wide);
    Preview.Line top = found.preview().lines().get(0);
    if (top.fault() != null && (options.header() || found.line().width() == 0)) {
      throw top.fault();
    }
    if (options.skipRows() == null
        && (wide.isEmpty() ? firsts : List.of(found)).stream().anyMatch(this::isTitle)) {
      throw Arguments.invalid(
          "The first line of %s looks like a title: %q\n"
              + "Say how many lines stand above the table with %s (0 for none), or name the key"
              + " column.",
          shown, top.cells().isEmpty() ? "" : top.cells().get(0), Setting.SKIP_ROWS);
    }
    return found;
  }

  private static Found firstSound(Preview preview) {
    return new Found(
        preview,
        IntStream.range(0, preview.lines().size())
            .filter(i -> preview.lines().get(i).width() > 0)
            .findFirst()
            .orElse(0));
  }

  private boolean isTitle(Found first) {
    List<Preview.Line> lines = first.preview().lines();
    Preview.Line top = first.line();
    if (lines.size() < first.index() + 2 || top.filled() != 1 || top.cells().get(0).isBlank()) {
      return false;
    }
    // Without a header, a row of the table's width with one value is just a row.
    return (options.header() || top.width() == 1)
        && lines.stream().skip(first.index() + 1L).filter(line -> line.filled() > 1).count() * 2
            >= lines.size();
  }

  // The delimiter that gives most lines the same width.
  private Found best(List<Found> fits) {
    ToLongFunction<Found> agreement = fit -> fit.preview().agreeingWith(fit.index());
    long most = fits.stream().mapToLong(agreement).max().orElseThrow();
    List<Found> best = fits.stream().filter(fit -> agreement.applyAsLong(fit) == most).toList();
    if (best.size() > 1) {
      throw Arguments.invalid(
          "The columns of %s could be separated by %s. Say which with %s.",
          shown,
          best.stream()
              .map(fit -> fit.preview().dialect().shownDelimiter())
              .collect(Collectors.joining(" or by ")),
          Setting.DELIMITER);
    }
    return best.get(0);
  }
}
