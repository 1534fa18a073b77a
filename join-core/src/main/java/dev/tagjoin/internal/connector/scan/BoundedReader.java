package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.RowSizes;
import dev.tagjoin.internal.vector.Selection;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Cuts batches whose rows share long values through a dictionary. Casts and keys copy each row's
 * value, and must not copy too much at once.
 */
final class BoundedReader extends ForwardingReader {
  private static final long MAX_BYTES = 4 << 20;

  private final BatchReader source;
  private final Selection selection = new Selection();
  private final RowSizes sizes = new RowSizes();
  private Batch whole = new Batch(0);
  private int step;
  private int start;
  private int end;
  private int size;

  BoundedReader(BatchReader source) {
    super(source);
    this.source = source;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (end == size) {
      Batch batch = source.next();
      if (batch == null) {
        return null;
      }
      whole = batch;
      size = batch.size;
      end = 0;
      step = (int) Math.max(1, MAX_BYTES / Math.max(1, sizes.longestEntries(batch)));
    }
    start = end;
    end = Math.min(size, start + step);
    if (end - start == size) {
      return whole;
    }
    for (int row = start; row < end; row++) {
      selection.rows[row - start] = row;
    }
    return selection.of(whole, end - start);
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    return source.bad(start + row, reason, cause);
  }
}
