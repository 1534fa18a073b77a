package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.connector.ExistingTable;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.WriteOptions;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Fits a result to the table that its output holds, where the run keeps that table's rows. */
final class OutputFit {
  private final @Nullable ExistingTable existing;
  private final SinkOptions sink;
  private final WriteOptions usual;
  private final boolean hasHeader;

  /** {@code usual} is how text would be written into a new output. */
  OutputFit(SinkOptions sink, WriteMode mode, WriteOptions usual, Configuration conf)
      throws IOException {
    this.sink = sink;
    this.usual = usual;
    hasHeader = requireNonNullElse(sink.header(), usual.header());
    existing =
        mode.keepsRows() && sink.inParts() && sink.path() != null
            ? ExistingTable.at(sink.path(), hasHeader, conf)
            : null;
    if (existing != null && !hasHeader && sink.header() == null) {
      existing.requireNoHeader(conf);
    }
  }

  boolean hasHeader() {
    return hasHeader;
  }

  /** The names of the result's folders, as the output spells them. */
  List<String> partitions(FileFormat format, List<ResultColumn> own) {
    List<String> names = own.stream().map(ResultColumn::name).toList();
    if (existing == null) {
      return names;
    }
    existing.requireLayout(format, names);
    return existing.partitions();
  }

  /** The columns of the result's files, in the output's order and with its names and types. */
  List<ResultColumn> columns(List<ResultColumn> own) {
    if (sink.target() != null) {
      return own.stream().map(column -> column.as(sink.target().typeFor(column.column()))).toList();
    }
    if (existing == null) {
      return own;
    }
    List<Integer> indexes =
        (usual.header() && hasHeader) || existing.format() != FileFormat.CSV
            ? existing.pair(own.stream().map(ResultColumn::name).toList())
            : existing.pairByPlace(own.size());
    List<ResultColumn> fitted = new ArrayList<>();
    for (int index : indexes) {
      ResultColumn column = own.get(index);
      fitted.add(column.as(existing.fit(fitted.size(), column.column())));
    }
    return fitted;
  }

  /** How text is written: with the output's separator, which a file of one column does not show. */
  WriteOptions text() {
    String delimiter =
        existing == null || existing.schema().size() < 2 ? null : existing.delimiter();
    if (existing == null || delimiter == null) {
      return usual;
    }
    if (sink.delimiter() != null && !sink.delimiter().equals(delimiter)) {
      throw existing.refusal(
          "is separated by "
              + Display.quoted(delimiter)
              + ", not by "
              + Display.quoted(sink.delimiter())
              + ". Leave the result's separator to it");
    }
    return new WriteOptions(usual.codec(), delimiter, usual.header(), usual.spreadsheet());
  }
}
