package dev.tagjoin.internal.data.csv;

import dev.tagjoin.internal.base.wording.ColumnNames;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.data.files.Compression;
import dev.tagjoin.internal.data.files.InputFile;
import dev.tagjoin.internal.data.files.Parallel;
import dev.tagjoin.internal.data.table.Columns;
import dev.tagjoin.internal.data.table.FileLayout;
import dev.tagjoin.internal.data.table.Format;
import dev.tagjoin.internal.data.table.Numbers;
import dev.tagjoin.internal.data.table.TableFile;
import dev.tagjoin.internal.data.table.TableSchema;
import dev.tagjoin.internal.data.table.TextOptions;
import dev.tagjoin.internal.data.table.WriteOptions;
import dev.tagjoin.internal.data.text.CellStyle;
import dev.tagjoin.internal.data.text.Dialect;
import dev.tagjoin.internal.data.text.Lines;
import dev.tagjoin.internal.data.text.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Delimited text. */
public final class CsvFormat implements Format {
  @Override
  public List<TableFile> inspect(
      List<InputFile> inputs, TextOptions options, Consumer<String> notes, Configuration conf)
      throws IOException {
    Compression compression = new Compression(conf);
    // The first file that has a line shows what the others are likely to have.
    for (int index = 0; index < inputs.size(); index++) {
      Head first = head(inputs.get(index), null, options, compression, conf);
      if (first == null) {
        continue;
      }
      List<Head> heads = new ArrayList<>(List.of(first));
      heads.addAll(
          Parallel.map(
              inputs.subList(index + 1, inputs.size()),
              input -> head(input, first.found(), options, compression, conf)));
      if (options.header()) {
        note(heads, options, notes);
      }
      Map<List<String>, TableSchema> schemas = new HashMap<>();
      List<String> numbered = Columns.numbered(first.found().line().width());
      return heads.stream()
          .<TableFile>map(
              head ->
                  new CsvFile(
                      head.text()
                          .laidOut(
                              head.found().preview().dialect(),
                              options.header()
                                  ? head.found().line().end()
                                  : head.text().dataStart(),
                              List.of()),
                      schemas.computeIfAbsent(
                          options.header() ? head.found().line().cells() : numbered,
                          TableSchema::ofText)))
          .toList();
    }
    return List.of();
  }

  private record Head(InputFile input, TextFile text, HeaderFinder.Found found) {}

  private static @Nullable Head head(
      InputFile input,
      HeaderFinder.@Nullable Found likely,
      TextOptions options,
      Compression compression,
      Configuration conf)
      throws IOException {
    TextFile file = TextFile.of(input, compression, options.encoding(), Dialect.LINES);
    if (options.skipRows() != null) {
      file =
          file.laidOut(Dialect.LINES, Lines.offsetAfter(file, options.skipRows(), conf), List.of());
    }
    HeaderFinder.Found found = new HeaderFinder(file, options, conf).find(likely);
    return found == null ? null : new Head(input, file, found);
  }

  private static void note(List<Head> heads, TextOptions options, Consumer<String> notes) {
    heads.stream()
        .filter(head -> head.found().index() > 0)
        .findFirst()
        .ifPresent(
            head ->
                notes.accept(
                    "Skipped "
                        + Display.count(head.found().index(), "title line")
                        + " above the header of "
                        + head.input().shown()
                        + "."));
    List<String> names = heads.get(0).found().line().cells();
    if (options.keys().stream()
        .map(ColumnNames::number)
        .anyMatch(
            key -> key > 0 && key <= names.size() && Numbers.parse(names.get(key - 1)) != null)) {
      notes.accept(
          "The first line of "
              + heads.get(0).input().shown()
              + " is read as its header, though its key is a number. If it is data, use "
              + Setting.NO_HEADER
              + ".");
    }
  }

  @Override
  public FileLayout layout(TableSchema schema, WriteOptions options, Configuration conf) {
    CellStyle style = new CellStyle((byte) options.delimiter().charAt(0), options.spreadsheet());
    String codec = options.codec() == null ? null : new Compression(conf).named(options.codec());
    try {
      return new CsvLayout(
          new CsvCells(style),
          style.header(options.header() ? schema.names() : List.of()),
          codec,
          Compression.suffix(codec, conf));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
