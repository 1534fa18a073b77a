package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one chunk. It makes no object for a row or for a cell of a flat column. */
public interface BatchReader extends Closeable {
  /**
   * Returns the next rows, at least one, with a vector for each of {@link Scan#columns} in the
   * layout of its type; null at the end. A {@link BadRow} with content loses no other row: the next
   * call goes on. The rows hold until the next call, or until the reader is closed.
   */
  @Nullable Batch next() throws IOException;

  /**
   * Returns the next rows for a look ahead of the job, which will report the bad rows that this
   * skips.
   */
  default @Nullable Batch nextSound() throws IOException {
    while (true) {
      try {
        return next();
      } catch (BadRow bad) {
        if (bad.content() == null) {
          throw bad;
        }
      }
    }
  }

  /** Hears of a cell, which holds until the call ends, and returns whether to go on. */
  interface CellVisitor {
    boolean visit(int column, @Nullable Slice cell);
  }

  /**
   * Visits the cells of the {@linkplain #nextSound sound rows}. Returns false if it was stopped.
   */
  default boolean visitCells(CellVisitor visitor) throws IOException {
    Slice view = new Slice();
    for (Batch batch = nextSound(); batch != null; batch = nextSound()) {
      for (int column = 0; column < batch.columns.length; column++) {
        for (int row = 0; row < batch.size; row++) {
          if (!visitor.visit(column, batch.columns[column].cell(row, view))) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /**
   * Returns the number of the batch's first row in its file, from 0, and counting skipped rows. The
   * others follow it without a gap. It is -1 in a format that cannot tell.
   */
  default long position() {
    return -1;
  }

  /** Returns a row of the current batch as a bad one. */
  BadRow bad(int row, String reason, @Nullable Throwable cause);

  /** Returns about how many of the chunk's stored bytes the batches so far took. */
  long consumed() throws IOException;

  /** Returns how many records of this kind {@link #next} has passed over so far. */
  default long passedOver(PassedOver kind) {
    return 0;
  }
}
