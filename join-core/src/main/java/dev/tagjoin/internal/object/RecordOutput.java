package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.hadoop.commit.Committers;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Has the user's function turn a join's batches, or a cogroup's keys, into records for a sink. */
public final class RecordOutput<T> implements ResultTarget {
  private static final long serialVersionUID = 1;

  private final RecordSink<? super T> sink;
  private final @Nullable OfBatch<T> ofBatch;
  private final @Nullable OfGroup<T> ofGroup;

  private interface OfBatch<T> extends Serializable {
    void apply(Batch batch, Runnable onRow, RecordSink.Taker<T> out) throws Exception;
  }

  /** Makes any number of records of one key, given a way to walk each source's rows. */
  public interface OfGroup<T> extends Serializable {
    void apply(Slice key, IntFunction<RowCursor> rows, Consumer<T> out) throws Exception;
  }

  private RecordOutput(
      RecordSink<? super T> sink, @Nullable OfBatch<T> ofBatch, @Nullable OfGroup<T> ofGroup) {
    this.sink = sink;
    this.ofBatch = ofBatch;
    this.ofGroup = ofGroup;
  }

  /** Writes what {@code select} makes of each row that passes the filters. */
  public static <R, T> ResultTarget ofRows(
      RecordSink<? super T> sink,
      RowDecoder<R> decoder,
      List<TaskFunction<R, Boolean>> filters,
      TaskFunction<R, ? extends T> select) {
    OfBatch<T> loop =
        (batch, onRow, out) -> {
          decoder.show(batch);
          for (int index = 0; index < batch.size; index++) {
            onRow.run();
            R row = decoder.row(index, filters);
            if (row != null) {
              out.take(
                  requireNonNull(select.apply(row), "select gave null; drop rows with where(...)"));
            }
          }
        };
    return new RecordOutput<>(sink, loop, null);
  }

  public static <T> ResultTarget ofGroups(RecordSink<? super T> sink, OfGroup<T> function) {
    return new RecordOutput<>(sink, null, function);
  }

  @Override
  public ResultWriter open(TaskContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    RecordSink.Writer<? super T> records = sink.open(context, folder);
    return new ResultWriter() {
      private long written;

      @Override
      public void write(Batch batch, Runnable onRow) throws Exception {
        requireNonNull(ofBatch).apply(batch, onRow, this::put);
      }

      @Override
      public void writeGroup(Slice key, IntFunction<RowCursor> rows, Runnable afterEachRow)
          throws Exception {
        try {
          requireNonNull(ofGroup).apply(key, rows, record -> putUnchecked(record, afterEachRow));
        } catch (UncheckedIOException e) {
          throw e.getCause();
        }
      }

      private void putUnchecked(T record, Runnable afterEachRow) {
        try {
          put(requireNonNull(record, "an output record is null"));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        } catch (Exception e) {
          Throwables.throwIfUnchecked(e);
          throw new IllegalStateException(e);
        }
        afterEachRow.run();
      }

      private void put(T record) throws Exception {
        records.taker().take(record);
        written++;
      }

      @Override
      public long written() {
        return written;
      }

      @Override
      public void close() throws IOException {
        records.file().close();
      }
    };
  }

  @Override
  public OutputCommitter committer(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    FormatSink<?, ?> format = sink.outputFormat();
    return format == null ? Committers.of(folder, context) : format.committer(context, folder);
  }

  @Override
  public boolean namesParts() {
    return sink.outputFormat() == null;
  }

  @Override
  public void check(JobContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    FormatSink<?, ?> format = sink.outputFormat();
    if (format != null) {
      format.check(context, folder);
    }
  }
}
