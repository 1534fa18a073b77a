package dev.tagjoin.internal.object;

import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Converts each record before another sink writes it. */
public record AdaptedSink<S, R>(TaskFunction<? super S, ? extends R> convert, RecordSink<R> sink)
    implements RecordSink<S> {
  @Override
  public Records<S> open(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    Records<R> records = sink.open(context, folder);
    return new Records<>() {
      @Override
      public void write(S record) throws Exception {
        records.write(convert.apply(record));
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
