package dev.tagjoin.internal.object;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Collects records that come one by one, as runs of bytes, into batches of one column. */
abstract class ByteBatches implements BatchReader {
  // A sample takes a few rows from many places, so the first batches are small.
  private static final int FIRST_ROWS = 128;

  private final Chunk chunk;
  private final VectorBuilder records = new VectorBuilder(Layout.BYTES);
  private final long[] places = new long[Batch.MAX_ROWS];
  private final Batch batch = new Batch(1);
  private final Slice record = new Slice();
  private int limit = FIRST_ROWS;
  private @Nullable BadRow waiting;
  private boolean ended;

  ByteBatches(Chunk chunk) {
    this.chunk = chunk;
  }

  /** Points {@code next} at the next record and returns its place in the file, or -1 at the end. */
  abstract long advance(Slice next) throws IOException;

  /** Returns a record as an error shows it. */
  abstract byte[] show(Slice bad) throws IOException;

  @Override
  public final @Nullable Batch next() throws IOException {
    records.clear();
    // A bad record waits for the rows before it, so that faults are met in the file's order.
    while (waiting == null && !ended && records.size() < limit) {
      try {
        add(advance(record));
      } catch (BadRow bad) {
        waiting = bad;
      }
      if (records.memory() >= Batch.FULL_BYTES) {
        break;
      }
    }
    BadRow bad = waiting;
    if (records.size() == 0 && bad != null) {
      waiting = null;
      throw bad;
    }
    limit = Math.min(Batch.MAX_ROWS, 2 * limit);
    batch.columns[0] = records.build();
    batch.size = records.size();
    return batch.size == 0 ? null : batch;
  }

  private void add(long place) {
    ended = place < 0;
    if (!ended) {
      places[records.size()] = place;
      records.add(record);
    }
  }

  @Override
  public final BadRow bad(int row, String reason, @Nullable Throwable cause) {
    byte[] content;
    try {
      content = show(ByteStore.bytesAt(batch, row));
    } catch (IOException | RuntimeException undecodable) {
      content = new byte[0];
    }
    return new BadRow(chunk, places[row], content, reason, cause);
  }
}
