package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.connector.ExistingTable;
import dev.tagjoin.internal.connector.Format;
import dev.tagjoin.internal.connector.Formats;
import dev.tagjoin.internal.connector.InputTable;
import dev.tagjoin.internal.connector.PartitionColumn;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.TableDestination;
import dev.tagjoin.internal.connector.TableFiles;
import dev.tagjoin.internal.connector.WriteOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.operator.io.NoOutput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.step.Destination;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** How a result's columns become files: their format, types and partitions. */
final class ResultLayout {
  private final List<InputTable> tables;
  private final SinkOptions sink;
  private final Configuration conf;
  private final Format format;
  private final List<ResultColumn> partitions = new ArrayList<>();
  private final List<ResultColumn> columns;
  private final TableFiles files;
  private final boolean hasHeader;

  ResultLayout(
      List<InputTable> tables,
      List<ResultColumn> result,
      SinkOptions sink,
      WriteMode mode,
      @Nullable InPlace inPlace,
      RunContext run)
      throws IOException {
    this.tables = tables;
    this.sink = sink;
    this.conf = run.conf();
    FileFormat chosen =
        sink.chooseFormat(
            tables.stream()
                .filter(table -> !table.isEmpty())
                .findFirst()
                .orElse(tables.get(0))
                .format());
    format = Formats.load(chosen);
    List<ResultColumn> all = new ResultTypes(tables, chosen, sink.timeUnit(), run).apply(result);
    for (String name : sink.partitionBy()) {
      int index = ResultColumns.indexOf(name, all);
      ResultColumn column = all.remove(index);
      partitions.add(column);
      Column stored = inPlace == null ? null : inPlace.storedPartitions().get(column.own().index());
      if (stored != null) {
        all.add(index, column.as(stored));
      }
    }
    WriteOptions usual = usualText(0);
    hasHeader = requireNonNullElse(sink.header(), usual.header());
    ExistingTable existing = existing(mode);
    List<String> own = partitions.stream().map(ResultColumn::name).toList();
    if (existing != null) {
      existing.requireLayout(chosen, own);
    }
    List<String> names = existing == null ? own : existing.partitions();
    List<PartitionColumn> folders =
        IntStream.range(0, names.size())
            .mapToObj(index -> partitionColumn(names.get(index), partitions.get(index)))
            .toList();
    columns = fitted(all, existing, usual.header() && hasHeader);
    WriteOptions text = existing == null ? usual : existing.text(usual, sink.delimiter());
    files =
        inPlace == null
            ? sink.files(format, schemaOf(columns), folders, text, conf)
            : sink.files(format, schemaOf(columns), folders, text.in(inPlace.form()), conf)
                .in(inPlace.folders());
  }

  /** Returns the table that the output holds, if the run keeps that table's rows. */
  private @Nullable ExistingTable existing(WriteMode mode) throws IOException {
    ExistingTable existing =
        mode.keepsRows() && sink.inParts() && sink.path() != null
            ? ExistingTable.at(sink.path(), hasHeader, conf)
            : null;
    if (existing != null && !hasHeader && sink.header() == null) {
      existing.requireNoHeader(conf);
    }
    return existing;
  }

  /** Gives the result's columns the order, names and types that the output has for them. */
  private List<ResultColumn> fitted(
      List<ResultColumn> own, @Nullable ExistingTable existing, boolean hasNames) {
    if (sink.target() != null) {
      return own.stream().map(column -> column.as(sink.target().typeFor(column.column()))).toList();
    }
    if (existing == null) {
      return own;
    }
    List<ResultColumn> fitted = new ArrayList<>();
    for (int index :
        existing.pair(schemaOf(own).names(), hasNames || existing.format() != FileFormat.CSV)) {
      ResultColumn column = own.get(index);
      fitted.add(column.as(existing.fit(fitted.size(), column.column())));
    }
    return fitted;
  }

  // A folder is named by the input's value, whatever type the result's files would give it.
  private PartitionColumn partitionColumn(String name, ResultColumn column) {
    Type type = column.column().type();
    if (column.own().input() >= 0 && column.origins().size() == 1) {
      Operand source = tables.get(column.own().input()).operand(column.own().index());
      type =
          source.isUntyped() && source.origin() != Operand.Origin.STATED
              ? Type.TEXT
              : source.type();
    }
    return new PartitionColumn(name, type, tables.get(0).shared().zone());
  }

  private static TableSchema schemaOf(List<ResultColumn> columns) {
    return new TableSchema(columns.stream().map(ResultColumn::column).toList());
  }

  // An empty table has no delimiter of its own, so the first that has one tells.
  private WriteOptions usualText(int input) {
    String delimiter =
        tables.stream().map(InputTable::delimiter).filter(Objects::nonNull).findFirst().orElse(",");
    InputTable table = tables.get(Math.max(0, input));
    return new WriteOptions(
        null,
        delimiter,
        table.options().text().header() || table.format() != FileFormat.CSV,
        false);
  }

  boolean isDelimitedText() {
    return files.layout().encoding() != null;
  }

  Destination destination() {
    return TableDestination.of(sink, files, hasHeader);
  }

  /** The output of the result, which gets batches of these vectors from this step. */
  TableOutput output(
      Expressions expressions, int step, Projection.Part input, boolean deletesRows) {
    return TableOutput.of(files, columns, partitions, expressions, step, input, deletesRows);
  }

  /** The output of a side's unmatched rows, in the same format. */
  ResultTarget unmatched(TableStep step, int side, Expressions expressions, Projection.Part rows) {
    int input = step.inputs.get(side);
    if (input != TableStep.SO_FAR && tables.get(input).isEmpty()) {
      return NoOutput.INSTANCE;
    }
    List<ResultColumn> own = step.columns.get(side);
    return TableOutput.of(
        sink.sideFiles(format, schemaOf(own), usualText(input), conf),
        own,
        List.of(),
        expressions,
        step.index,
        rows,
        false);
  }
}
