package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.value.ValueBytes;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a {@link MemoryListing}.
 *
 * @param usual the class that the records' bytes do not name
 */
public record MemoryStore<T>(Class<?> usual) implements ByteStore<T> {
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
        throw Arguments.invalid(
            "Cannot ship record %s of %s to the tasks: %s.",
            (all.size() + 1), source, e.getMessage());
      }
      all.add(bytes.toByteArray());
      size += bytes.length();
      if (size > MAX_BYTES) {
        throw Arguments.invalid(
            "The records of %s take more than %s. Put them in a file.",
            source, Display.size(MAX_BYTES));
      }
    }
    return new MemoryListing(all);
  }

  @Override
  public BatchReader read(Chunk chunk, TaskContext context, Runnable onRow) {
    MemoryListing.Run run = (MemoryListing.Run) chunk;
    return new ByteBatches(chunk) {
      private int taken;
      private long consumed;

      @Override
      long advance(Slice next) {
        if (taken == run.records().size()) {
          return -1;
        }
        byte[] bytes = run.records().get(taken);
        consumed += next.set(bytes, 0, bytes.length).length;
        return run.first() + taken++;
      }

      @Override
      byte[] show(Slice bad) throws IOException {
        return Display.plain(decode(bad).toString()).getBytes(UTF_8);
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
    return (T) requireNonNull(ValueBytes.read(usual, ByteStore.inputOf(record)));
  }
}
