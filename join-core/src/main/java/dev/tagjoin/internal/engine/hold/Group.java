package dev.tagjoin.internal.engine.hold;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.RowCursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The held rows of one key. Each has an id, which is unique in its source among all keys that are
 * held together.
 */
public interface Group {
  Slice key();

  /** The key's number among the keys that are held together. */
  int number();

  /** The bits of the sources that have rows. */
  int present();

  long count(int source);

  /** Starts a walk over a source's rows. A source has one cursor, so this ends any earlier walk. */
  Cursor rows(int source);

  /**
   * Points {@code view} at a row. Two rows can be viewed at a time: one for each {@code lane}, 0 or
   * 1.
   */
  Slice row(int source, int id, int lane, Slice view) throws IOException;

  /** Notes that a streamed row met the key. */
  void countProbe();

  long probes();

  /** What a join that pairs single rows keeps about this source's rows. */
  Pairing pairing(int source) throws IOException;

  /** A walk over held rows. */
  interface Cursor extends RowCursor {
    @Override
    @Nullable Slice next() throws IOException;

    /** The current row's id. */
    int id();
  }
}
