package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.Batch;
import java.util.Arrays;
import java.util.List;

/** Hashes the keys of a batch's differing pairs, once for all columns in which a pair differs. */
final class KeyHashes {
  private static final long UNKNOWN = -1;

  private final SideValues[] key;
  private final long[] hashes = new long[Batch.MAX_ROWS];
  private boolean isStale = true;

  KeyHashes(List<SideValues> key) {
    this.key = key.toArray(SideValues[]::new);
  }

  /** Hears that the next call is about another batch. */
  void forget() {
    isStale = true;
  }

  /** Returns an array that has a hash of 62 bits at each of these rows. */
  long[] of(Batch batch, int[] rows, int count) {
    if (isStale) {
      Arrays.fill(hashes, 0, batch.size, UNKNOWN);
      isStale = false;
    }
    for (int next = 0; next < count; next++) {
      int row = rows[next];
      if (hashes[row] == UNKNOWN) {
        long hash = 0;
        for (SideValues part : key) {
          Slice cell = part.at(batch, row).cell();
          hash = Words.mix(hash + (cell == null ? 0 : cell.hash()));
        }
        hashes[row] = hash >>> 2;
      }
    }
    return hashes;
  }

  /** Returns the columns of the key. */
  List<SideValues> parts() {
    return List.of(key);
  }
}
