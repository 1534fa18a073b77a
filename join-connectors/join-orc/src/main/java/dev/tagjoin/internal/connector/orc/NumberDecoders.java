package dev.tagjoin.internal.connector.orc;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.HybridCalendar;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The decoders of booleans, numbers and dates. */
final class NumberDecoders {
  private NumberDecoders() {}

  /** Reads booleans, or integers of one byte. */
  static ColumnReader small(ByteRuns runs, boolean bits) {
    LongVector out = new LongVector(Layout.WHOLE);
    return count -> {
      long[] values = out.reserve(count).values;
      for (int row = 0; row < count; row++) {
        values[row] = bits ? runs.nextBit() : runs.nextByte();
      }
      return out;
    };
  }

  static ColumnReader integers(IntegerRuns runs, boolean hybridDays) {
    LongVector out = new LongVector(Layout.WHOLE);
    return count -> {
      long[] values = out.reserve(count).values;
      runs.read(values, count);
      for (int row = 0; hybridDays && row < count; row++) {
        values[row] = HybridCalendar.toProlepticDay(values[row]);
      }
      return out;
    };
  }

  static ColumnReader floats(OrcStream data, Layout layout) {
    LongVector out = new LongVector(layout);
    return count -> {
      long[] values = out.reserve(count).values;
      boolean single = layout == Layout.FLOAT;
      int offset = data.take(count * (single ? Float.BYTES : Double.BYTES));
      byte[] bytes = data.bytes();
      for (int row = 0; row < count; row++) {
        values[row] =
            single
                ? Integer.toUnsignedLong(Words.intAt(bytes, offset + row * Float.BYTES))
                : Words.longAt(bytes, offset + row * Double.BYTES);
      }
      return out;
    };
  }

  /** Each value has its digits as a varint of any length, and a scale of its own. */
  static final class Decimals implements ColumnReader {
    private static final int LONG_BITS = 63;
    private static final int MOST_BITS = 140;
    private static final int MOST_SCALE = 100;

    private final OrcStream data;
    private final IntegerRuns scales;
    private final Type type;
    private final boolean fitsLong;
    private final VectorBuilder out;

    Decimals(OrcStream data, IntegerRuns scales, Type type) {
      this.data = data;
      this.scales = scales;
      this.type = type;
      fitsLong = type.layout() == Layout.WHOLE;
      out = new VectorBuilder(type.layout());
    }

    @Override
    public Vector read(int count) throws IOException {
      out.clear();
      for (int row = 0; row < count; row++) {
        long low = 0;
        int next = 0x80;
        for (int shift = 0; next >= 0x80 && shift < LONG_BITS; shift += 7) {
          next = data.readByte();
          low |= (long) (next & 0x7F) << shift;
        }
        long scale = scales.next();
        if (scale < -MOST_SCALE || scale > MOST_SCALE) {
          throw new IOException("a decimal's scale is out of range");
        }
        long digits = IntegerRuns.fromZigzag(low);
        long zeros = type.scale() - scale;
        // Writers drop a value's last zeros. Digits of an int leave room for nine of them.
        if (next < 0x80 && (zeros == 0 || (zeros > 0 && zeros <= 9 && digits == (int) digits))) {
          add(digits * LongMath.pow(10, (int) zeros));
        } else {
          add(new BigDecimal(next < 0x80 ? BigInteger.valueOf(digits) : rest(low), (int) scale));
        }
      }
      return out.build();
    }

    private BigInteger rest(long low) throws IOException {
      BigInteger zigzag = BigInteger.valueOf(low);
      for (int shift = LONG_BITS; shift < MOST_BITS; shift += 7) {
        int next = data.readByte();
        zigzag = zigzag.or(BigInteger.valueOf(next & 0x7F).shiftLeft(shift));
        if (next < 0x80) {
          return zigzag.testBit(0) ? zigzag.shiftRight(1).not() : zigzag.shiftRight(1);
        }
      }
      throw new IOException("a decimal is too long");
    }

    private void add(long digits) {
      if (fitsLong) {
        out.addLong(digits);
      } else {
        Cells.putWhole(digits, out.beginCell());
        out.endCell();
      }
    }

    private void add(BigDecimal value) {
      // As Hive and Spark do with the few files whose values have more digits than their type.
      BigInteger digits = value.setScale(type.scale(), RoundingMode.HALF_UP).unscaledValue();
      if (fitsLong) {
        out.addLong(digits.longValueExact());
      } else {
        Cells.putWhole(digits, out.beginCell());
        out.endCell();
      }
    }
  }
}
