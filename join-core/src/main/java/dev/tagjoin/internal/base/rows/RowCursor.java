package dev.tagjoin.internal.base.rows;

import dev.tagjoin.internal.base.bytes.Slice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks over rows. */
public interface RowCursor {
  /** Returns the next row, valid until the next call, or null at the end. */
  @Nullable Slice next() throws IOException, InterruptedException;
}
