package dev.tagjoin.internal.connector.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.primitives.Bytes;
import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.format.TextForm;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.connector.text.CellStyle;
import dev.tagjoin.internal.connector.text.Dialect;
import dev.tagjoin.internal.connector.text.Lines;
import dev.tagjoin.internal.connector.text.TextFile;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.Compression;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Delimited text. */
public final class CsvFormat implements Format {
  // Each of these drops lines, or reads text in a way in which it is not written.
  private static final List<Setting> NOT_KEPT =
      List.of(
          Setting.SKIP_ROWS,
          Setting.COMMENT,
          Setting.ESCAPE,
          Setting.NO_QUOTE,
          Setting.DIALECT,
          Setting.ENCODING,
          Setting.TRIM_FIELDS);

  @Override
  public Typing typing() {
    return Typing.NONE;
  }

  @Override
  public List<TableFile> inspect(
      List<InputFile> inputs, TextOptions options, Consumer<String> notes, RunContext run)
      throws IOException {
    Compression compression = new Compression(run.conf());
    // The first file that has a line shows what the others are likely to have.
    for (int index = 0; index < inputs.size(); index++) {
      Head first = head(inputs.get(index), null, options, compression, run.conf());
      if (first == null) {
        continue;
      }
      List<Head> heads = new ArrayList<>(List.of(first));
      heads.addAll(
          Parallel.map(
              inputs.subList(index + 1, inputs.size()),
              input -> head(input, first.found(), options, compression, run.conf())));
      if (options.header()) {
        noteTitle(heads, notes);
      }
      Hints.give(first.found(), first.text().input().shown(), options, notes);
      return options.header()
          ? withHeaders(heads, options)
          : withoutHeaders(inputs, heads, options, compression);
    }
    return List.of();
  }

  private static List<TableFile> withoutHeaders(
      List<InputFile> inputs, List<Head> heads, TextOptions options, Compression compression) {
    HeaderFinder.Found first = heads.get(0).found();
    TableSchema schema = TableSchema.ofText(Columns.numbered(first.line().width()));
    Map<InputFile, Head> known = Maps.uniqueIndex(heads, head -> head.text().input());
    List<TableFile> files = new ArrayList<>();
    for (InputFile input : inputs) {
      Head head = known.get(input);
      if (head == null && options.skipRows() == null && hasBlankRows(schema, options)) {
        head = new Head(TextFile.of(input, compression, options.encoding()), first);
      }
      if (head != null) {
        // Where empty lines count, the data starts at the line break before it, as after a header.
        long start = Math.max(0, head.text().dataStart() - (hasBlankRows(schema, options) ? 1 : 0));
        // The changes of AWS DMS have one field more than its full load.
        TableSchema own =
            options.has(Setting.FEED)
                ? TableSchema.ofText(Columns.numbered(head.found().line().width()))
                : schema;
        files.add(head.laidOut(start, own, RowRules.Excess.NONE, 0, options));
      }
    }
    return files;
  }

  // What a system writes has no empty rows but those of its table.
  private static boolean keepsEmptyRows(TextOptions options) {
    return options.has(Setting.KEEP_EMPTY_ROWS) || options.dialect() != null;
  }

  private static boolean hasBlankRows(TableSchema schema, TextOptions options) {
    return schema.size() == 1 && keepsEmptyRows(options);
  }

  private static List<TableFile> withHeaders(List<Head> heads, TextOptions options) {
    // A part without rows cannot tell whether its header's last separator starts a column.
    Set<List<String>> endInSeparator =
        heads.stream()
            .map(Head::found)
            .filter(CsvFormat::headerAloneEndsInSeparator)
            .map(found -> found.line().cells())
            .collect(Collectors.toSet());
    Map<List<String>, TableSchema> schemas = new HashMap<>();
    List<TableFile> files = new ArrayList<>();
    for (Head head : heads) {
      Preview.Line header = head.found().line();
      List<String> names = header.cells();
      if (endInSeparator.contains(names)) {
        names = List.copyOf(names.subList(0, names.size() - 1));
      }
      files.add(
          head.laidOut(
              header.end(),
              schemas.computeIfAbsent(names, TableSchema::ofText),
              excess(head.found().rows(), names.size()),
              header.commentsAbove(),
              options));
    }
    return files;
  }

  private static boolean headerAloneEndsInSeparator(HeaderFinder.Found found) {
    int width = found.line().width();
    return found.line().endsEmpty() && have(found.rows(), width - 1, width);
  }

  private static RowRules.Excess excess(List<Preview.Line> rows, int width) {
    if (!have(rows, width + 1, width)) {
      return RowRules.Excess.NONE;
    }
    return rows.stream().allMatch(row -> row.width() != width + 1 || row.endsEmpty())
        ? RowRules.Excess.SEPARATOR
        : RowRules.Excess.FIELD;
  }

  // Rows of yet other widths are bad either way.
  private static boolean have(List<Preview.Line> rows, int width, int notWidth) {
    return rows.stream().anyMatch(row -> row.width() == width)
        && rows.stream().noneMatch(row -> row.width() == notWidth);
  }

  private record Head(TextFile text, HeaderFinder.Found found) {
    TableFile laidOut(
        long dataStart,
        TableSchema schema,
        RowRules.Excess excess,
        long commentsAbove,
        TextOptions options) {
      Dialect dialect = found.preview().dialect();
      return new CsvFile(
          text.laidOut(
              hasBlankRows(schema, options) && excess == RowRules.Excess.NONE
                  ? dialect.withBlankRows()
                  : dialect,
              dataStart),
          schema,
          new RowRules(
              schema.size(),
              options.has(Setting.PAD_ROWS),
              keepsEmptyRows(options),
              excess,
              commentsAbove),
          options.header() && found.index() > 0);
    }
  }

  private static @Nullable Head head(
      InputFile input,
      HeaderFinder.@Nullable Found likely,
      TextOptions options,
      Compression compression,
      Configuration conf)
      throws IOException {
    TextFile file = TextFile.of(input, compression, options.encoding());
    if (options.skipRows() != null) {
      file = file.laidOut(Dialect.LINES, Lines.offsetAfter(file, options.skipRows(), conf));
    }
    HeaderFinder.Found found = new HeaderFinder(file, options, conf).find(likely);
    return found == null ? null : new Head(file, found);
  }

  private static void noteTitle(List<Head> heads, Consumer<String> notes) {
    for (Head head : heads) {
      if (head.found().index() > 0) {
        String lines = Display.count(head.found().index(), "title line");
        notes.accept(Message.of("Skipped %s above the header of %t.", lines, head.text().path()));
        return;
      }
    }
  }

  @Override
  public StoredForm formOf(StoredForm.Source table, Configuration conf) throws IOException {
    TextForm.refuse(NOT_KEPT, table.text());
    StoredForm.refuseOption(
        table.files().stream().anyMatch(TableFile::hasTitle),
        "The lines above the header would be dropped from the table");
    if (table.files().stream().map(TableFile::delimiter).distinct().count() > 1) {
      throw StoredForm.refusal("its parts have different separators");
    }
    List<String> tokens = table.text().nullTokens();
    return new CsvForm(
        TextForm.of(table.files().get(0).file(), true, conf),
        tokens.isEmpty() || tokens.contains("") ? "" : tokens.get(0),
        ((CsvFile) table.files().get(0)).text().dialect().spaced());
  }

  @Override
  public WriterFactory layout(TableSchema schema, WriteOptions options, Configuration conf) {
    CsvForm kept = options.stored() instanceof CsvForm own ? own : null;
    CellStyle style =
        new CellStyle(options.delimiter(), options.spreadsheet(), kept != null && kept.spaced());
    TextForm form = kept == null ? TextForm.plain("") : kept.text();
    String codec = form.codecClass(options.codec(), conf);
    byte[] header = style.header(options.header() ? schema.names() : List.of());
    byte[] lineEnd = form.lineEnd().getBytes(UTF_8);
    return new CsvWriterFactory(
        kept == null
            ? new CsvCells(style)
            : new CsvCells(style, kept.nullToken(), schema.size() == 1),
        schema,
        Bytes.concat(
            form.start(),
            options.header()
                ? Bytes.concat(Arrays.copyOf(header, header.length - 1), lineEnd)
                : header),
        lineEnd,
        codec,
        form.extension() + Compression.suffix(codec, conf),
        null);
  }
}
