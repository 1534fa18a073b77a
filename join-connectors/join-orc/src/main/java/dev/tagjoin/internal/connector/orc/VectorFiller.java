package dev.tagjoin.internal.connector.orc;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.FormatLimits;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Ticks;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.math.BigDecimal;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;
import org.jspecify.annotations.Nullable;

/** Puts the values of a column into the vector that ORC's writer takes. Strings are not copied. */
final class VectorFiller {
  private final String column;
  private final Type type;
  private final TypeDescription stored;
  private final ColumnVector target;
  private final VectorFiller[] parts;
  private final boolean rescales;
  private final boolean limited;
  private final OrcClock clock;
  private final int shift;
  private final boolean hasJulianDays;
  private final Slice cell = new Slice();

  VectorFiller(
      String column, Type type, TypeDescription stored, ColumnVector target, OrcClock clock) {
    this.clock = clock;
    shift = clock.shift();
    hasJulianDays = clock.hybrid() && type.kind() == Type.Kind.DATE;
    this.column = column;
    this.type = type;
    this.stored = stored;
    this.target = target;
    rescales =
        (type.kind() == Type.Kind.TIMESTAMP || type.kind() == Type.Kind.DURATION)
            && type.scale() != SparkTypes.SCALE;
    limited =
        stored.getCategory() == TypeDescription.Category.VARCHAR
            || stored.getCategory() == TypeDescription.Category.CHAR;
    parts = new VectorFiller[type.children().size()];
    for (int index = 0; index < parts.length; index++) {
      parts[index] =
          new VectorFiller(
              column,
              type.children().get(index).type(),
              stored.getChildren().get(index),
              partOf(index),
              clock);
    }
    if (target instanceof DateColumnVector dates) {
      dates.setUsingProlepticCalendar(!clock.hybrid());
    } else if (target instanceof TimestampColumnVector times) {
      times.setIsUTC(true);
      times.setUsingProlepticCalendar(!clock.hybrid());
    }
  }

  private ColumnVector partOf(int index) {
    if (target instanceof MapColumnVector map) {
      return index == 0 ? map.keys : map.values;
    }
    if (target instanceof UnionColumnVector union) {
      return union.fields[index];
    }
    return target instanceof ListColumnVector list
        ? list.child
        : ((StructColumnVector) target).fields[index];
  }

  /** Takes rows of a vector without a dictionary, which must hold until they are written. */
  void fill(Vector values, int from, int count) throws UnfitValue {
    if (values instanceof LongVector longs && copy(longs, from, count)) {
      target.noNulls = !longs.mayHaveNulls;
      System.arraycopy(longs.nulls, from, target.isNull, 0, longs.mayHaveNulls ? count : 0);
      return;
    }
    clear();
    for (int row = 0; row < count; row++) {
      put(values.cell(from + row, cell), row);
    }
  }

  private boolean copy(LongVector longs, int from, int count) {
    if (target instanceof LongColumnVector wholes && !rescales && !hasJulianDays) {
      System.arraycopy(longs.values, from, wholes.vector, 0, count);
      return true;
    }
    if (target instanceof DoubleColumnVector doubles) {
      boolean single = longs.layout() == Layout.FLOAT;
      for (int row = 0; row < count; row++) {
        long bits = longs.values[from + row];
        doubles.vector[row] =
            single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
      }
      return true;
    }
    return false;
  }

  private void clear() {
    target.noNulls = true;
    if (target instanceof MultiValuedColumnVector many) {
      many.childCount = 0;
    }
    for (VectorFiller part : parts) {
      part.clear();
    }
  }

  private void put(@Nullable Slice value, int row) throws UnfitValue {
    target.isNull[row] = value == null;
    if (value == null) {
      target.noNulls = false;
    } else if (target instanceof BytesColumnVector texts) {
      putText(value, texts, row);
    } else if (target instanceof LongColumnVector wholes) {
      long whole =
          hasJulianDays ? counted(clock.storedDay(Cells.whole(value)), value) : Cells.whole(value);
      wholes.vector[row] =
          rescales ? SparkTypes.rescaled(whole, type, SparkTypes.SCALE, column) : whole;
    } else if (target instanceof DoubleColumnVector doubles) {
      doubles.vector[row] = Cells.floating(value);
    } else if (target instanceof TimestampColumnVector times) {
      putTime(value, times, row);
    } else if (target instanceof DecimalColumnVector decimals) {
      BigDecimal number = new BigDecimal(Cells.bigWhole(value), type.scale());
      if (number.precision() > decimals.precision) {
        throw FormatLimits.value(
            column, type, value, "has more digits than its type " + type + ".");
      }
      decimals.set(row, HiveDecimal.create(number));
    } else if (target instanceof MultiValuedColumnVector many) {
      many.offsets[row] = many.childCount;
      for (int at = value.offset; at < value.end(); ) {
        at = putParts(value.bytes, at, many.childCount++);
      }
      many.lengths[row] = many.childCount - many.offsets[row];
    } else {
      putParts(value.bytes, value.offset, row);
      if (target instanceof UnionColumnVector union) {
        union.tags[row] = memberOf(row);
      }
    }
  }

  /** The one member of a union that has a value in a row. */
  private int memberOf(int row) throws UnfitValue {
    int found = -1;
    for (int member = 0; member < parts.length; member++) {
      if (!parts[member].target.isNull[row]) {
        if (found >= 0) {
          throw new UnfitValue(column, "it is a union, and a value has several of its members.");
        }
        found = member;
      }
    }
    return Math.max(0, found);
  }

  /** Gives each part the next framed cell, and returns the offset after them. */
  private int putParts(byte[] bytes, int from, int row) throws UnfitValue {
    int at = from;
    for (VectorFiller part : parts) {
      if (part.target.isNull.length <= row) {
        part.target.ensureSize(2 * row + 1, true);
      }
      Slice value = Cells.framed(bytes, at, part.cell);
      at = part.cell.end();
      part.put(value, row);
    }
    return at;
  }

  private void putText(Slice value, BytesColumnVector texts, int row) throws UnfitValue {
    if (type.kind() == Type.Kind.UUID && stored.getCategory() != TypeDescription.Category.BINARY) {
      ByteBuilder text = new ByteBuilder();
      CellText.write(type, value, text);
      text.viewIn(value);
    } else if (limited
        && value.length > stored.getMaxLength()
        && value.text().codePoints().count() > stored.getMaxLength()) {
      // The library would cut it short.
      throw FormatLimits.value(column, type, value, "is longer than its type " + stored + ".");
    }
    texts.setRef(row, value.bytes, value.offset, value.length);
  }

  private long counted(long stored, Slice value) throws UnfitValue {
    if (stored == OrcClock.SKIPPED) {
      throw FormatLimits.value(column, type, value, "is skipped by the table's calendar.");
    }
    return stored;
  }

  private void putTime(Slice value, TimestampColumnVector times, int row) throws UnfitValue {
    long seconds = Ticks.seconds(value, type.scale());
    int nanos = Ticks.nanos(value, type.scale());
    // ORC rounds seconds towards zero, and so cannot tell this second from the next.
    if (seconds == -1 && nanos >= 1_000_000) {
      throw FormatLimits.value(
          column,
          type,
          value,
          "lies in the last second before 1970, which ORC would store as another time.");
    }
    if (Math.abs(seconds) >= Long.MAX_VALUE / 1000) {
      throw FormatLimits.value(column, type, value, "is beyond the range of ORC's timestamps.");
    }
    // The library drops the milliseconds towards zero, which a shift must not turn around.
    long millis = counted(clock.storedSeconds(seconds), value) * 1000 + nanos / 1_000_000;
    times.time[row] = shift == 0 ? millis : (millis / 1000 + shift) * 1000;
    times.nanos[row] = nanos;
  }
}
