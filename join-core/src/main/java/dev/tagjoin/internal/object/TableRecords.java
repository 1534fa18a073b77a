package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.BatchWriter;
import dev.tagjoin.internal.connector.Columns;
import dev.tagjoin.internal.connector.Formats;
import dev.tagjoin.internal.connector.PartitionColumn;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.TableFiles;
import dev.tagjoin.internal.connector.WriteOptions;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.JavaTypes;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.BatchBuilder;
import dev.tagjoin.internal.vector.VectorBuilder;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Writes the user's records as batches of a table.
 *
 * @param columns those of the files, and then those that name partitions
 */
public record TableRecords<R>(TableFiles files, List<OutputColumn<R>> columns)
    implements RecordSink<R> {
  /** The types in which this table stores Java's classes. */
  public static JavaTypes typesOf(SinkOptions sink) {
    FileFormat format = sink.chooseFormat(FileFormat.CSV);
    boolean isText = format == FileFormat.CSV || format == FileFormat.JSONL;
    // Spark reads nanoseconds from ORC alone.
    TimeUnit usual = isText || format == FileFormat.ORC ? null : TimeUnit.MICROSECONDS;
    return new JavaTypes(isText, sink.timeUnit() != null ? sink.timeUnit() : usual);
  }

  public static <R> TableRecords<R> of(
      SinkOptions sink, List<OutputColumn<R>> all, Configuration conf) throws IOException {
    List<OutputColumn<R>> columns = new ArrayList<>(all);
    List<OutputColumn<R>> folders = new ArrayList<>();
    for (String name : sink.partitionBy()) {
      folders.add(columns.remove(Columns.find(schemaOf(columns).names(), name, "the result")));
    }
    TableFiles files =
        sink.files(
            Formats.load(sink.chooseFormat(FileFormat.CSV)),
            schemaOf(columns),
            folders.stream()
                .map(
                    folder ->
                        new PartitionColumn(folder.column().name(), folder.column().type(), null))
                .toList(),
            new WriteOptions(null, ",", true, false),
            conf);
    folders.forEach(folder -> columns.add(asText(folder)));
    return new TableRecords<>(files, columns);
  }

  public static <R> TableSchema schemaOf(List<OutputColumn<R>> columns) {
    return new TableSchema(columns.stream().map(OutputColumn::column).toList());
  }

  private static <R> OutputColumn<R> asText(OutputColumn<R> typed) {
    Type type = typed.column().type();
    return new OutputColumn<>(
        Column.text(typed.column().name()),
        () -> {
          OutputColumn.Filler<R> filler = typed.values().open();
          VectorBuilder one = new VectorBuilder(type.layout());
          Slice view = new Slice();
          return (record, out) -> {
            one.clear();
            filler.add(record, one);
            if (one.build().cell(0, view) == null || (view.length == 0 && type.equals(Type.TEXT))) {
              out.addNull();
            } else {
              CellText.write(type, view, out.beginCell());
              out.endCell();
            }
          };
        });
  }

  @Override
  public Records<R> open(TaskAttemptContext context, @Nullable Path part) throws IOException {
    BatchWriter file = files.create(requireNonNull(part), context);
    BatchBuilder rows = new BatchBuilder(schemaOf(columns).layouts());
    List<OutputColumn.Filler<R>> fillers = new ArrayList<>();
    columns.forEach(column -> fillers.add(column.values().open()));
    return new Records<>() {
      @Override
      public void write(R record) throws Exception {
        try {
          for (int index = 0; index < fillers.size(); index++) {
            fillers.get(index).add(record, rows.column(index));
          }
        } catch (Exception e) {
          rows.dropRow();
          throw e;
        }
        if (rows.endRow()) {
          flush();
        }
      }

      private void flush() throws IOException {
        try {
          file.write(rows.build());
        } finally {
          rows.clear();
        }
      }

      @Override
      public void close() throws IOException {
        try (file) {
          if (rows.size() > 0) {
            flush();
          }
        }
      }
    };
  }
}
