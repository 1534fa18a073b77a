package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.Ticks;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns the stored values of a column into those of its type, in that type's layout. */
final class ValueConverter {

  private static final long LOW_HALF = 0xFFFF_FFFFL;

  private final PlainForm form;
  private final int width;
  private final @Nullable LongUnaryOperator rebase;

  /** The ticks of a second, or 1 for a date. */
  private final long unit;

  private final Vector stored;

  /** This is {@link #stored} itself where values are converted in place or not at all. */
  private final Vector converted;

  private final ByteBuilder cells = new ByteBuilder(0);

  /** {@code rebase} comes from {@link WriterCalendar#rebase}. */
  ValueConverter(Field leaf, @Nullable LongUnaryOperator rebase) {
    this.rebase = rebase;
    unit = rebase == null ? 1 : LongMath.pow(10, leaf.type().scale());
    form = PlainForm.of(leaf);
    width = PlainForm.width(leaf.element());
    Layout layout = leaf.type().layout();
    Layout storedLayout =
        switch (leaf.element().type) {
          case BOOLEAN, INT32, INT64 -> Layout.WHOLE;
          case FLOAT -> Layout.FLOAT;
          case DOUBLE -> Layout.DOUBLE;
          default -> Layout.BYTES;
        };
    stored = emptyVector(storedLayout);
    converted = layout == storedLayout ? stored : emptyVector(layout);
  }

  static Vector emptyVector(Layout layout) {
    return layout == Layout.BYTES ? new BytesVector() : new LongVector(layout);
  }

  /** The decoder's next values, until the next call. */
  Vector read(ValueDecoder decoder, int count) {
    prepare(stored, count);
    prepare(converted, count);
    decoder.read(stored, count);
    if (stored instanceof LongVector longs) {
      convertLongs(longs.values, count);
    } else if (converted instanceof LongVector longs) {
      narrowDecimals((BytesVector) stored, longs.values, count);
    } else if (form != PlainForm.SAME) {
      convertBytes((BytesVector) stored, count);
    }
    return converted;
  }

  /** Stops pointing into the page that was last read. */
  void dropPage() {
    if (stored instanceof BytesVector ranges) {
      ranges.bytes = new byte[0];
    }
  }

  private static void prepare(Vector vector, int count) {
    if (vector instanceof LongVector longs) {
      longs.reserve(count).mayHaveNulls = false;
    } else {
      ((BytesVector) vector).reserve(count);
    }
  }

  private void convertLongs(long[] values, int count) {
    if (form == PlainForm.UNSIGNED && width == Integer.BYTES) {
      for (int i = 0; i < count; i++) {
        values[i] &= LOW_HALF;
      }
    }
    // Calendars agree from long before 1970 on.
    for (int i = 0; rebase != null && i < count; i++) {
      if (values[i] < 0) {
        values[i] =
            rebase.applyAsLong(Math.floorDiv(values[i], unit)) * unit
                + Math.floorMod(values[i], unit);
      }
    }
    if (converted instanceof BytesVector ranges) {
      widen(values, ranges, count);
    }
  }

  // Each gets a ninth byte of zero, which an unsigned value with its top bit set needs.
  private void widen(long[] values, BytesVector into, int count) {
    int step = Long.BYTES + 1;
    into.bytes = cells.reserve(count * step);
    for (int i = 0; i < count; i++) {
      Words.putLong(into.bytes, i * step, values[i]);
      into.starts[i] = i * step;
      into.lengths[i] =
          form == PlainForm.UNSIGNED && values[i] < 0 ? step : Cells.sizeOfWhole(values[i]);
    }
  }

  private static void narrowDecimals(BytesVector from, long[] values, int count) {
    byte[] bytes = from.bytes;
    for (int i = 0; i < count; i++) {
      int length = from.lengths[i];
      int kept = Math.min(length, Long.BYTES);
      int first = from.starts[i] + length - kept;
      long value = Long.reverseBytes(Words.head(bytes, first, kept)) >> (Long.SIZE - 8 * kept);
      for (int at = from.starts[i]; at < first; at++) {
        checkState(bytes[at] == value >> 63, "a decimal has more digits than its type");
      }
      values[i] = value;
    }
  }

  private void convertBytes(BytesVector values, int count) {
    cells.clear();
    for (int i = 0; i < count; i++) {
      int start = cells.length();
      int at = values.starts[i];
      if (form == PlainForm.INT96) {
        putTime(Words.intAt(values.bytes, at + Long.BYTES), Words.longAt(values.bytes, at));
      } else {
        putDecimal(values.bytes, at, at + values.lengths[i]);
      }
      values.starts[i] = start;
      values.lengths[i] = cells.length() - start;
    }
    values.bytes = cells.array();
  }

  private void putDecimal(byte[] bytes, int from, int to) {
    int first = from;
    while (first + 1 < to && bytes[first] == bytes[first + 1] >> 7) {
      first++;
    }
    byte[] out = cells.reserve(to - first + 1);
    int start = cells.length();
    out[start] = 0;
    for (int at = first; at < to; at++) {
      out[start + to - 1 - at] = bytes[at];
    }
    cells.setLength(start + Math.max(1, to - first));
  }

  private void putTime(int julianDay, long nanos) {
    long days = julianDay - PlainForm.JULIAN_DAY_OF_1970;
    long seconds = days * PlainForm.SECONDS_A_DAY + Math.floorDiv(nanos, PlainForm.NANOS_A_SECOND);
    Ticks.putNanos(
        rebase == null ? seconds : rebase.applyAsLong(seconds),
        (int) Math.floorMod(nanos, PlainForm.NANOS_A_SECOND),
        cells);
  }
}
