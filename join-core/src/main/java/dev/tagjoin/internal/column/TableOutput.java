package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.connector.scan.RowIds;
import dev.tagjoin.internal.connector.write.PartWriters;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Batch;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result, or a side's unmatched rows, as a table.
 *
 * @param input the vectors of the batches that it gets
 * @param columns one for each vector that the files take, and then one for each column that names
 *     folders
 * @param deletesRows whether it also lists the ids of rows to delete
 * @param names what a message calls each of those
 */
record TableOutput(
    PartWriters files,
    Projection.Part input,
    List<Expression> columns,
    List<String> names,
    boolean deletesRows)
    implements ResultTarget {

  /** Returns the output of these columns, whose vectors are carried up to a step. */
  static TableOutput of(
      PartWriters files,
      List<ResultColumn> columns,
      List<ResultColumn> partitions,
      Expressions expressions,
      int step,
      Projection.Part input,
      boolean deletesRows) {
    RowEncoding encoding = files.encoding();
    List<Expressions.Run> runs =
        encoding == null ? List.of() : expressions.runs(columns, encoding, step);
    Stream<Expression> stored =
        encoding == null
            ? columns.stream().map(column -> expressions.typed(column, step))
            : runs.stream().map(Expressions.Run::text);
    return new TableOutput(
        encoding == null ? files : files.ofRuns(runs.stream().map(Expressions.Run::width).toList()),
        input,
        Stream.concat(stored, partitions.stream().map(expressions::folderName)).toList(),
        Stream.concat(
                columns.stream().limit(encoding == null ? columns.size() : runs.size()),
                partitions.stream())
            .map(ResultColumn::name)
            .toList(),
        deletesRows);
  }

  @Override
  public long leastMemory() {
    return files.leastMemory();
  }

  @Override
  public ResultWriter open(TaskContext context, @Nullable Path part) throws IOException {
    return new Writer(
        files.create(requireNonNull(part), context),
        deletesRows ? RowIds.createList(part, context.getConfiguration()) : null);
  }

  private final class Writer implements ResultWriter {
    private final BatchWriter file;
    private final List<Expression.Evaluator> evaluators;
    private final @Nullable DataOutputStream deleted;
    private final Batch out = new Batch(columns.size());
    private final Map<Integer, String> faults = new TreeMap<>();
    private long written;

    Writer(BatchWriter file, @Nullable DataOutputStream deleted) {
      this.deleted = deleted;
      this.file = file;
      ToIntFunction<Carried> places = Projection.placesIn(input.vectors());
      evaluators = columns.stream().map(column -> column.open(places)).toList();
    }

    @Override
    public void write(Batch batch, Runnable afterEachRow) throws IOException {

      out.size = batch.size;
      for (int column = 0; out.size > 0 && column < out.columns.length; column++) {
        out.columns[column] = evaluators.get(column).of(batch, faults);
        if (!faults.isEmpty()) {
          throw unfit(column, faults.values().iterator().next());
        }
      }
      if (out.size > 0) {
        file.write(out);
      }
      written += out.size;
    }

    private UnfitValue unfit(int column, String reason) {
      TableSchema schema = files.schema();
      boolean hasTimes =
          column < schema.size()
              && schema.type(column).hasPart(part -> part.kind() == Type.Kind.TIMESTAMP);
      return new UnfitValue(
          names.get(column),
          "its value "
              + reason
              + (hasTimes
                  ? " Choose the unit of times with " + Setting.TIME_UNIT + "."
                  : " Mend the value or, if columns are merged, give them one type with "
                      + Setting.TYPES
                      + "."));
    }

    @Override
    public long written() {
      return written;
    }

    @Override
    public void delete(long rowId) throws IOException {
      requireNonNull(deleted).writeLong(rowId);
    }

    @Override
    public void close() throws IOException {
      try (deleted) {
        file.close();
      }
    }
  }
}
