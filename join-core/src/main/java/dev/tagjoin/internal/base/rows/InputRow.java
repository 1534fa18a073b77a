package dev.tagjoin.internal.base.rows;

import dev.tagjoin.internal.base.bytes.Slice;

/** A row as a reader hands it over. The views hold until the reader's next call. */
public final class InputRow {
  public final Slice key = new Slice();

  /** What orders the rows within a key; empty unless the source is sorted. */
  public final Slice order = new Slice();

  public final Slice value = new Slice();

  /** Whether a null keeps the row from matching anything. */
  public boolean nullKey;
}
