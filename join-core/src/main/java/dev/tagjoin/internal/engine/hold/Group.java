package dev.tagjoin.internal.engine.hold;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.RowCursor;
import java.io.IOException;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/** The held rows of one key. */
public interface Group {
  Slice key();

  /** The bits of the sources that have rows. */
  int present();

  long count(int source);

  /** Starts a walk over a source's rows. A source has one cursor, so this ends any earlier walk. */
  Cursor rows(int source);

  /**
   * How many partners each row has found, by {@link Cursor#id}; for joins that pair single rows.
   */
  IntBuffer hits(int source) throws IOException;

  /** A walk over held rows. */
  interface Cursor extends RowCursor {
    @Override
    @Nullable Slice next() throws IOException;

    /** The current row's index in {@link #hits}. */
    int id();
  }
}
