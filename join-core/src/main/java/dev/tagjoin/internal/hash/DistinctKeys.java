package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/**
 * Estimates how many keys differ, as a HyperLogLog sketch, so that a hash table can be sized for
 * its keys and not for its rows. Threads add to it without a lock, since a lost update only lowers
 * the estimate a little.
 */
public final class DistinctKeys {
  private static final int INDEX_BITS = 13;
  private static final int REGISTERS = 1 << INDEX_BITS;

  /** Corrects the harmonic mean's bias, for many registers. */
  private static final double BIAS = 0.7213;

  /** Covers four times the standard error, which is 1.04 over the root of the registers. */
  private static final double MARGIN = 1.05;

  /** Has, for each share of the hashes, the most leading zeros that one had, plus one. */
  private final byte[] registers = new byte[REGISTERS];

  /** Takes some keys, which are whole numbers or bytes and have no dictionary. */
  public void add(Vector keys, int count) {
    if (keys instanceof LongVector wholes) {
      for (int row = 0; row < count; row++) {
        add(Words.mix(wholes.values[row]));
      }
      return;
    }
    BytesVector cells = (BytesVector) keys;
    for (int row = 0; row < count; row++) {
      add(Words.hash(cells.bytes, cells.starts[row], cells.lengths[row]));
    }
  }

  private void add(long hash) {
    int register = (int) hash & (REGISTERS - 1);
    int rank = Long.numberOfLeadingZeros(hash) + 1;
    if (rank > registers[register]) {
      registers[register] = (byte) rank;
    }
  }

  /**
   * Returns a number that the distinct keys hardly exceed. For few keys it is up to some thousands
   * too high.
   */
  public long upperEstimate() {
    double sum = 0;
    for (byte rank : registers) {
      sum += Math.scalb(1.0, -rank);
    }
    return (long) (MARGIN * BIAS * REGISTERS * REGISTERS / sum);
  }
}
