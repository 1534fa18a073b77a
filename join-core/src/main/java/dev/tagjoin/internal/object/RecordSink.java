package dev.tagjoin.internal.object;

import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.source.TaskFunction;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes the user's output objects. */
public interface RecordSink<R> extends Serializable {
  Writer<R> open(TaskContext context, @Nullable Path folder)
      throws IOException, InterruptedException;

  /** Returns the output format that names, checks and commits the files, if one writes them. */
  default @Nullable FormatSink<?, ?> outputFormat() {
    return null;
  }

  /** One task's output, as what takes each record and what is closed after the last. */
  record Writer<R>(Taker<R> taker, Closeable file) {}

  /** Takes a record. */
  interface Taker<R> {
    void take(R record) throws Exception;
  }

  /** Converts each record before another sink writes it. */
  record Converting<S, R>(TaskFunction<? super S, ? extends R> convert, RecordSink<R> sink)
      implements RecordSink<S> {
    @Override
    public Writer<S> open(TaskContext context, @Nullable Path folder)
        throws IOException, InterruptedException {
      Writer<R> writer = sink.open(context, folder);
      return new Writer<>(record -> writer.taker.take(convert.apply(record)), writer.file);
    }

    @Override
    public @Nullable FormatSink<?, ?> outputFormat() {
      return sink.outputFormat();
    }
  }
}
