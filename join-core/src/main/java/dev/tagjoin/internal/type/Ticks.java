package dev.tagjoin.internal.type;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Takes the cells of times apart and puts them together. A scale is at most 9. */
public final class Ticks {
  static final long SECONDS_PER_DAY = 86_400;

  public static final int NANO_SCALE = 9;
  private static final long NANOS = 1_000_000_000;

  private Ticks() {}

  /** Returns the whole seconds, rounded down. */
  public static long seconds(Slice cell, int scale) {
    long unit = LongMath.pow(10, scale);
    if (cell.length <= Long.BYTES) {
      return Math.floorDiv(Cells.whole(cell), unit);
    }
    return new BigDecimal(Cells.bigWhole(cell), scale).setScale(0, RoundingMode.FLOOR).longValue();
  }

  /** Returns the nanoseconds past the whole {@link #seconds}. */
  public static int nanos(Slice cell, int scale) {
    long unit = LongMath.pow(10, scale);
    long rest =
        cell.length <= Long.BYTES
            ? Math.floorMod(Cells.whole(cell), unit)
            : Cells.bigWhole(cell).mod(BigInteger.valueOf(unit)).longValue();
    return (int) (rest * LongMath.pow(10, NANO_SCALE - scale));
  }

  /** Appends a cell of nanoseconds. */
  public static void putNanos(long seconds, int nanos, ByteBuilder out) {
    if (Math.abs(seconds) < Long.MAX_VALUE / NANOS) {
      Cells.putWhole(seconds * NANOS + nanos, out);
    } else {
      BigInteger whole = BigInteger.valueOf(seconds).multiply(BigInteger.valueOf(NANOS));
      Cells.putWhole(whole.add(BigInteger.valueOf(nanos)), out);
    }
  }
}
