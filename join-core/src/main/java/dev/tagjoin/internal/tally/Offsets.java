package dev.tagjoin.internal.tally;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/**
 * Counts how often some of the gaps between old and new values occur, to find a constant one.
 *
 * <p>Each gap has one slot, which keeps the roundest and then the smallest gap that it has seen. A
 * gap that has lost its slot never gets it back. So the counts of those that stay are exact, and
 * the same in any order of rows and tasks.
 */
public final class Offsets implements Serializable {
  private static final long serialVersionUID = 1;
  // The number is a prime, so two offsets that lie an hour apart never share a slot.
  private static final int SLOTS = 61;
  private static final int QUARTER_HOUR = 900;

  // Both parts of a gap have its sign.
  private final long[] wholes = new long[SLOTS];
  private final long[] fractions = new long[SLOTS];
  private final long[] counts = new long[SLOTS];

  Offsets() {}

  /** Counts a gap of this size by which the new value rises or falls. */
  void count(boolean rises, long whole, long fraction) {
    count(rises ? whole : -whole, rises ? fraction : -fraction, 1);
  }

  private void count(long whole, long fraction, long times) {
    int slot = Math.floorMod(whole + fraction, SLOTS);
    if (wholes[slot] == whole && fractions[slot] == fraction) {
      counts[slot] += times;
    } else if (counts[slot] == 0 || comesFirst(whole, fraction, wholes[slot], fractions[slot])) {
      wholes[slot] = whole;
      fractions[slot] = fraction;
      counts[slot] = times;
    }
  }

  private static boolean comesFirst(long whole, long fraction, long held, long heldFraction) {
    int order = Integer.compare(oddness(whole, fraction), oddness(held, heldFraction));
    if (order == 0) {
      order =
          Math.abs(whole) != Math.abs(held)
              ? Long.compare(Math.abs(whole), Math.abs(held))
              : Long.compare(Math.abs(fraction), Math.abs(heldFraction));
    }
    return order == 0 ? whole > 0 || fraction > 0 : order < 0;
  }

  private static int oddness(long whole, long fraction) {
    return fraction != 0 ? 3 : whole % 10 != 0 ? 2 : whole % QUARTER_HOUR != 0 ? 1 : 0;
  }

  /** Returns the pairs for each gap that is kept, which is the new value less the old. */
  public Map<BigDecimal, Long> counts() {
    Map<BigDecimal, Long> kept = new TreeMap<>();
    for (int slot = 0; slot < SLOTS; slot++) {
      if (counts[slot] > 0) {
        kept.put(Gaps.decimal(wholes[slot], fractions[slot]), counts[slot]);
      }
    }
    return kept;
  }

  void add(Offsets other) {
    for (int slot = 0; slot < SLOTS; slot++) {
      if (other.counts[slot] > 0) {
        count(other.wholes[slot], other.fractions[slot], other.counts[slot]);
      }
    }
  }
}
