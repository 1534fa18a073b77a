package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.storage.LineFile;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Writes each object's {@code toString} as a line of UTF-8. */
public record LineSink<R>(@Nullable String codec) implements RecordSink<R> {
  @Override
  public Records<R> open(TaskAttemptContext context, @Nullable Path folder) throws IOException {
    LineFile file =
        new LineFile(requireNonNull(folder), new byte[0], codec, context.getConfiguration());
    return new Records<>() {
      @Override
      public void write(R record) throws IOException {
        file.line().write(record.toString().getBytes(UTF_8));
        file.endLine();
      }

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }
}
