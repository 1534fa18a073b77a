package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.bytes.Slice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks over rows. */
public interface RowCursor {
  /** Returns the next row, valid until the next call, or null at the end. */
  @Nullable Slice next() throws IOException, InterruptedException;
}
