package dev.tagjoin.internal.tally;

import dev.tagjoin.internal.bytes.Slice;
import java.io.Serializable;
import java.util.Arrays;

/** A matched key and its number of rows in each source. */
public final class KeyRows implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] key;
  private final long[] rows;

  KeyRows(Slice key, long[] rows) {
    this.key = key.copy();
    this.rows = rows.clone();
  }

  public Slice key() {
    return Slice.of(key);
  }

  public long[] rows() {
    return rows;
  }

  long total() {
    return total(rows);
  }

  static long total(long[] rows) {
    long total = 0;
    for (long count : rows) {
      total += count;
    }
    return total;
  }

  KeyRows plus(KeyRows other) {
    Arrays.setAll(rows, source -> rows[source] + other.rows[source]);
    return this;
  }
}
