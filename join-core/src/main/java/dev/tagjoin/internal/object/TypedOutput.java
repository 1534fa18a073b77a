package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.operator.io.RowWriter;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Turns what the matcher finds into the user's records, and writes them to a sink. */
public record TypedOutput<R>(RecordSink<? super R> sink, TypedOutput.Producer<R> producer)
    implements ResultTarget {
  /** The user's function: of a combination in a join, of a key in a cogroup. */
  public interface Producer<R> extends Serializable {
    /** Null drops the row. */
    default @Nullable R select(@Nullable Slice[] rows) throws Exception {
      throw new UnsupportedOperationException();
    }

    default void cogroup(Slice key, IntFunction<RowCursor> rows, Consumer<R> out) throws Exception {
      throw new UnsupportedOperationException();
    }
  }

  @Override
  public ResultWriter open(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    RecordSink.Records<? super R> records = sink.open(context, folder);
    return new RowWriter() {
      private long written;

      @Override
      public void write(@Nullable Slice[] rows) throws Exception {
        R record = producer.select(rows);
        if (record != null) {
          put(record);
        }
      }

      @Override
      public void writeGroup(Slice key, IntFunction<RowCursor> rows, Runnable afterEachRow)
          throws Exception {
        try {
          producer.cogroup(
              key,
              rows,
              record -> {
                putUnchecked(record);
                afterEachRow.run();
              });
        } catch (UncheckedIOException e) {
          throw e.getCause();
        }
      }

      private void putUnchecked(R record) {
        try {
          put(record);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        } catch (Exception e) {
          Throwables.throwIfUnchecked(e);
          throw new IllegalStateException(e);
        }
      }

      private void put(R record) throws Exception {
        records.write(requireNonNull(record, "an output record is null"));
        written++;
      }

      @Override
      public long written() {
        return written;
      }

      @Override
      public void close() throws IOException {
        records.close();
      }
    };
  }

  @Override
  public OutputCommitter committer(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    return sink.committer(context, folder);
  }

  @Override
  public boolean namesParts() {
    return sink.namesParts();
  }

  @Override
  public void check(JobContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    sink.check(context, folder);
  }
}
