package dev.tagjoin.internal.data.join;

import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.wording.ColumnNames;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.data.csv.HeaderFinder;
import dev.tagjoin.internal.data.csv.Preview;
import dev.tagjoin.internal.data.files.Compression;
import dev.tagjoin.internal.data.files.InputFiles;
import dev.tagjoin.internal.data.table.Columns;
import dev.tagjoin.internal.data.table.Numbers;
import dev.tagjoin.internal.data.table.TextOptions;
import dev.tagjoin.internal.data.text.CellStyle;
import dev.tagjoin.internal.data.text.Dialect;
import dev.tagjoin.internal.data.text.Lines;
import dev.tagjoin.internal.data.text.TextChunk;
import dev.tagjoin.internal.data.text.TextFile;
import dev.tagjoin.internal.data.text.TextListing;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * A table whose files have been looked at.
 *
 * @param columns the header's names, or "column1" and so on
 * @param firstRows some rows of the first file
 */
public record TableLayout(
    String name,
    TextOptions options,
    TextListing listing,
    List<String> columns,
    byte delimiter,
    List<List<String>> firstRows,
    List<String> notes) {

  public static TableLayout read(String name, TextOptions options, Configuration conf)
      throws IOException {
    for (String key : options.keys()) {
      if (!options.header() && ColumnNames.number(key) < 0) {
        throw new InvalidJoinException(
            "With "
                + Setting.NO_HEADER
                + " the columns of "
                + name
                + " are numbers from 1, so there is no "
                + Display.quoted(key)
                + ".");
      }
    }
    try {
      return readFiles(name, options, InputFiles.find(name, options.paths(), conf), conf);
    } catch (BadRow bad) {
      throw bad.toError(name, "", conf);
    }
  }

  private static TableLayout readFiles(
      String name, TextOptions options, InputFiles input, Configuration conf) throws IOException {
    Compression compression = new Compression(conf);
    List<TextFile> files = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    HeaderFinder.Found first = null;
    for (FileStatus status : input.files()) {
      TextFile file = TextFile.of(status, compression, options.encoding(), Dialect.LINES);
      if (options.skipRows() != null) {
        file =
            file.laidOut(
                Dialect.LINES, Lines.offsetAfter(file, options.skipRows(), conf), List.of());
      }
      HeaderFinder.Found found = new HeaderFinder(file, options, conf).find(first);
      if (found == null) {
        continue;
      }
      first = first == null ? found : first;
      if (!options.header()) {
        files.add(file.laidOut(found.preview().dialect(), file.dataStart(), List.of()));
        continue;
      }
      if (found.index() > 0 && notes.isEmpty()) {
        notes.add(
            "Skipped "
                + Display.count(found.index(), "title line")
                + " above the header of "
                + Display.plain(Display.path(file.path()))
                + ".");
      }
      List<Integer> positions = align(first.line().cells(), found.line().cells());
      if (positions == null) {
        throw differentHeader(file, found.line(), files.get(0), first.line());
      }
      files.add(file.laidOut(found.preview().dialect(), found.line().end(), positions));
    }
    TextListing listing = new TextListing(input.allPaths(), files);
    if (first == null) {
      byte delimiter = options.delimiter() == null ? (byte) ',' : options.delimiter();
      return new TableLayout(
          name,
          options,
          listing,
          keysAlone(options),
          delimiter,
          List.of(),
          List.of("The input of " + name + " is empty."));
    }
    List<Preview.Line> lines = first.preview().lines();
    List<List<String>> rows =
        lines.stream()
            .skip(first.index() + (options.header() ? 1L : 0L))
            .map(Preview.Line::cells)
            .toList();
    List<String> columns = options.header() ? first.line().cells() : numbered(first.line().width());
    if (options.header()
        && options.keys().stream()
            .map(ColumnNames::number)
            .anyMatch(
                key ->
                    key > 0
                        && key <= columns.size()
                        && Numbers.parse(columns.get(key - 1)) != null)) {
      notes.add(
          "The first line of "
              + name
              + " is read as its header, though its key is a number. If it is data, use "
              + Setting.NO_HEADER
              + ".");
    }
    return new TableLayout(
        name, options, listing, columns, first.preview().dialect().delimiter(), rows, notes);
  }

  private static BadRow differentHeader(
      TextFile file, Preview.Line header, TextFile firstFile, Preview.Line firstHeader) {
    return new BadRow(
        TextChunk.whole(file),
        header.start(),
        null,
        "its header differs from that of "
            + Display.plain(Display.path(firstFile.path()))
            + ".\n  here:  "
            + Display.list(header.cells())
            + "\n  there: "
            + Display.list(firstHeader.cells())
            + "\nGive all parts the same columns, or leave this one out.",
        null);
  }

  // Where each wanted column stands in a part; empty if in the same order, null if they differ.
  private static @Nullable List<Integer> align(List<String> wanted, List<String> part) {
    if (wanted.equals(part)
        || wanted.stream()
            .map(ColumnNames::fold)
            .toList()
            .equals(part.stream().map(ColumnNames::fold).toList())) {
      return List.of();
    }
    List<Integer> positions = new ArrayList<>();
    for (String column : wanted) {
      List<Integer> found = ColumnNames.named(part, column);
      if (found.size() != 1) {
        return null;
      }
      positions.add(found.get(0));
    }
    return wanted.size() == part.size() && Set.copyOf(positions).size() == part.size()
        ? positions
        : null;
  }

  // An input without even a header is known to have its key columns, and no others.
  private static List<String> keysAlone(TextOptions options) {
    int width = options.keys().stream().mapToInt(ColumnNames::number).max().orElse(0);
    return Stream.concat(
            numbered(Math.min(width, Columns.MAX_COLUMNS)).stream(),
            options.keys().stream().filter(key -> ColumnNames.number(key) < 0).distinct())
        .toList();
  }

  private static List<String> numbered(int width) {
    return IntStream.rangeClosed(1, width).mapToObj(number -> "column" + number).toList();
  }

  /** The index of a column given by name or number. */
  public int find(String column) {
    List<TextFile> files = listing.files();
    return Columns.find(
        columns, column, files.isEmpty() ? name : Display.plain(Display.path(files.get(0).path())));
  }

  List<Integer> keyColumns() {
    return options.keys().stream().map(this::find).toList();
  }

  /** What starts a file of this table's rows. */
  public byte[] header(CellStyle style) {
    return style.header(options.header() && !listing.files().isEmpty() ? columns : List.of());
  }
}
