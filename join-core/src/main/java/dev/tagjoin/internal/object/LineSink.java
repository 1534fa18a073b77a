package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.ForwardingWriter;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.storage.LineFile;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes each object's {@code toString} as a line of UTF-8. */
public record LineSink<R>(@Nullable String codec) implements RecordSink<R> {
  /** Appends a row of a batch to a line. It gets the rows of each batch in order. */
  interface Printer extends Serializable {
    void print(Batch batch, int row, ByteBuilder line) throws Exception;
  }

  /** Returns the output of a line for each row, after a header. */
  static ResultTarget ofRows(byte[] header, Printer printer) {
    return (context, part) -> {
      LineFile file = new LineFile(requireNonNull(part), header, null, context.getConfiguration());
      return new ForwardingWriter(
          batch -> {
            for (int row = 0; row < batch.size; row++) {
              printer.print(batch, row, file.line());
              file.endLine();
            }
          },
          file);
    };
  }

  @Override
  public Writer<R> open(TaskContext context, @Nullable Path folder) throws IOException {
    LineFile file =
        new LineFile(requireNonNull(folder), new byte[0], codec, context.getConfiguration());
    return new Writer<>(
        record -> {
          file.line().write(record.toString().getBytes(UTF_8));
          file.endLine();
        },
        file);
  }
}
