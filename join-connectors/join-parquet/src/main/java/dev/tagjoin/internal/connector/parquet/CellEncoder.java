package dev.tagjoin.internal.connector.parquet;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Ticks;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Vector;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The plain encoding of wide numbers, 96-bit times and half floats, cell by cell. */
final class CellEncoder extends PlainEncoder {
  private final int scale;
  private final Slice view = new Slice();

  private final LongUnaryOperator toStored;
  private final LongUnaryOperator toLocal;

  /** {@code hive} is the zone in which times are stored, if any. */
  CellEncoder(Field leaf, SchemaWriter.Leaf source, @Nullable HiveZone hive) {
    super(leaf, source);
    toStored = hive == null ? LongUnaryOperator.identity() : hive.toStored();
    toLocal = hive == null ? LongUnaryOperator.identity() : hive.toLocal();
    scale = source.type().scale();
  }

  @Override
  void add(Vector values, int count, ByteBuilder out) throws UnfitValue {
    for (int i = 0; i < count; i++) {
      Slice cell = requireNonNull(values.cell(i, view));
      if (form == PlainForm.INT96) {
        addTime(cell, out);
        continue;
      }
      bounds.add(cell);
      if (width == PlainForm.COUNTED) {
        out.writeInt(cell.length);
      }
      putWhole(cell, out);
    }
  }

  private void addTime(Slice cell, ByteBuilder out) throws UnfitValue {
    long seconds = Ticks.seconds(cell, scale);
    long stored = toStored.applyAsLong(seconds);
    long julianDay = Math.floorDiv(stored, PlainForm.SECONDS_A_DAY) + PlainForm.JULIAN_DAY_OF_1970;
    // A zone's clocks skip an hour in spring, and such a time would come back as another.
    if (julianDay != (int) julianDay || toLocal.applyAsLong(stored) != seconds) {
      throw outOfRange();
    }
    long nanos =
        Math.floorMod(stored, PlainForm.SECONDS_A_DAY) * PlainForm.NANOS_A_SECOND
            + Ticks.nanos(cell, scale);
    out.writeInt((int) nanos);
    out.writeInt((int) (nanos >>> Integer.SIZE));
    out.writeInt((int) julianDay);
  }
}
