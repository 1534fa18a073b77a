package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.value.ValueBytes;
import dev.tagjoin.result.InvalidJoinException;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link MemoryListing}.
 *
 * @param usual the class that the records' bytes do not name
 */
public record MemoryStore<T>(Class<?> usual) implements RecordStore<T> {
  // They travel in the job's configuration.
  private static final int MAX_BYTES = 16 << 20;

  /** Copies a source's records, or refuses them. */
  public MemoryListing list(String source, Iterable<?> records) {
    List<byte[]> all = new ArrayList<>();
    long size = 0;
    for (Object record : records) {
      ByteBuilder bytes = new ByteBuilder();
      try {
        if (record == null) {
          throw new IOException("it is null");
        }
        ValueBytes.write(record, usual, new DataOutputStream(bytes));
      } catch (IOException e) {
        throw new InvalidJoinException(
            "Cannot ship record "
                + (all.size() + 1)
                + " of "
                + source
                + " to the tasks: "
                + e.getMessage()
                + ".");
      }
      all.add(bytes.toByteArray());
      size += bytes.length();
      if (size > MAX_BYTES) {
        throw new InvalidJoinException(
            "The records of "
                + source
                + " take more than "
                + Display.size(MAX_BYTES)
                + ". Put them in a file.");
      }
    }
    return new MemoryListing(all);
  }

  @Override
  public Records open(Chunk chunk, TaskAttemptContext context) {
    MemoryListing.Run run = (MemoryListing.Run) chunk;
    return new Records() {
      private int taken;
      private long consumed;

      @Override
      public boolean next(Slice record) {
        if (taken == run.records().size()) {
          return false;
        }
        byte[] bytes = run.records().get(taken++);
        consumed += record.set(bytes, 0, bytes.length).length;
        return true;
      }

      @Override
      public BadRow bad(String reason, @Nullable Throwable cause) {
        ByteBuilder shown = new ByteBuilder();
        try {
          print(Slice.of(run.records().get(taken - 1)), shown);
        } catch (IOException e) {
          shown.clear();
        }
        return new BadRow(chunk, run.first() + taken - 1, shown.toByteArray(), reason, cause);
      }

      @Override
      public long consumed() {
        return consumed;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  @SuppressWarnings("unchecked") // The bytes are those of the source's own records.
  public T decode(Slice record) throws IOException {
    return (T)
        requireNonNull(
            ValueBytes.read(
                usual,
                new DataInputStream(
                    new ByteArrayInputStream(record.bytes, record.offset, record.length))));
  }

  @Override
  public void print(Slice record, ByteBuilder out) throws IOException {
    out.write(Display.plain(decode(record).toString()).getBytes(UTF_8));
  }
}
