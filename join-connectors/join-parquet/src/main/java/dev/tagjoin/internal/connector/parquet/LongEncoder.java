package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/** The plain encoding of booleans and of numbers that fit a long. */
final class LongEncoder extends PlainEncoder {
  private final Layout layout;

  /** Of floating numbers, these are what {@link #ordered} gives. */
  private long least = Long.MAX_VALUE;

  private long greatest = Long.MIN_VALUE;
  private int bitsInLastByte;

  LongEncoder(Field leaf, SchemaWriter.Leaf source) {
    super(leaf, source);
    layout = source.type().layout();
  }

  @Override
  void add(Vector vector, int count, ByteBuilder out) {
    long[] values = ((LongVector) vector).values;
    if (form == PlainForm.BIT) {
      addBits(values, count, out);
      return;
    }
    byte[] bytes = out.reserve(count * width + Long.BYTES);
    if (layout == Layout.WHOLE) {
      addWholes(values, count, bytes, out.length());
    } else {
      addFloating(values, count, bytes, out.length());
    }
    out.setLength(out.length() + count * width);
  }

  // A value of four bytes is stored as eight, and the next one overwrites the upper half.
  private void addWholes(long[] values, int count, byte[] out, int at) {
    long low = least;
    long high = greatest;
    int step = width;
    long unit = factor;
    for (int i = 0; i < count; i++) {
      long value = values[i];
      low = Math.min(low, value);
      high = Math.max(high, value);
      Words.putLong(out, at + i * step, value * unit);
    }
    least = low;
    greatest = high;
  }

  private void addFloating(long[] values, int count, byte[] out, int at) {
    long low = least;
    long high = greatest;
    int step = width;
    int spare = Long.SIZE - Byte.SIZE * step;
    for (int i = 0; i < count; i++) {
      long key = ordered(values[i] << spare);
      low = Math.min(low, key);
      high = Math.max(high, key);
      Words.putLong(out, at + i * step, values[i]);
    }
    least = low;
    greatest = high;
  }

  /** Makes a float's bits order as a signed number, with NaN outermost. It is its own inverse. */
  private static long ordered(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  private void addBits(long[] values, int count, ByteBuilder out) {
    int used = out.length() == 0 ? 0 : bitsInLastByte;
    byte[] bytes = out.reserve(count / Byte.SIZE + 2);
    int start = out.length() - Integer.signum(used);
    int end = start + (used + count + 7) / Byte.SIZE;
    Arrays.fill(bytes, out.length(), end, (byte) 0);
    long all = 1;
    long any = 0;
    for (int i = 0; i < count; i++) {
      bytes[start + ((used + i) >>> 3)] |= (byte) ((values[i] & 1) << ((used + i) & 7));
      all &= values[i];
      any |= values[i] & 1;
    }
    if (count > 0) {
      least = Math.min(least, all);
      greatest = Math.max(greatest, any);
    }
    bitsInLastByte = (used + count) % Byte.SIZE;
    out.setLength(end);
  }

  @Override
  Statistics statistics() throws UnfitValue {
    if (least <= greatest) {
      addBound(least);
      addBound(greatest);
    }
    return super.statistics();
  }

  private void addBound(long bound) {
    ByteBuilder cell = new ByteBuilder();
    if (layout == Layout.WHOLE) {
      Cells.putWhole(BigInteger.valueOf(bound).multiply(BigInteger.valueOf(factor)), cell);
    } else {
      Words.putLong(cell.array(), 0, ordered(bound) >>> (Long.SIZE - Byte.SIZE * width));
      cell.setLength(width);
    }
    bounds.add(cell.viewIn(new Slice()));
  }
}
