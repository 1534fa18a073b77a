package dev.tagjoin.internal.connector.parquet;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import java.math.BigInteger;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Writes one column chunk's values in the plain encoding, checks them and keeps their bounds. */
abstract sealed class PlainEncoder permits LongEncoder, BytesEncoder, CellEncoder {
  final String column;
  final Type type;
  final PlainForm form;
  final int width;

  /** What turns a time into the unit in which it is stored. */
  final long factor;

  final Extremes bounds;
  private final boolean hasOrder;

  PlainEncoder(Field leaf, SchemaWriter.Leaf source) {
    column = source.path().get(0);
    type = leaf.type();
    form = PlainForm.of(leaf);
    width = PlainForm.width(leaf.element());
    factor = LongMath.pow(10, LeafTypes.storedScale(source.type()) - source.type().scale());
    bounds = new Extremes(leaf);
    hasOrder =
        form != PlainForm.INT96
            && type.kind() != Type.Kind.INTERVAL
            && !KeptSchema.isSpatial(leaf.element());
  }

  static PlainEncoder of(Field leaf, SchemaWriter.Leaf source, @Nullable HiveZone hive) {
    PlainForm form = PlainForm.of(leaf);
    if (source.type().layout() != Layout.BYTES
        && form != PlainForm.REVERSED
        && form != PlainForm.INT96) {
      return new LongEncoder(leaf, source);
    }
    return form == PlainForm.SAME && leaf.type().kind() != Type.Kind.HALF
        ? new BytesEncoder(leaf, source)
        : new CellEncoder(leaf, source, source.type().utc() ? null : hive);
  }

  /** Appends the first values of a flat vector, none of them null. */
  abstract void add(Vector values, int count, ByteBuilder out) throws UnfitValue;

  /** The bounds of all values so far. Only they are held against the range of a number's type. */
  Statistics statistics() throws UnfitValue {
    Statistics stats = new Statistics();
    if (!bounds.hasValues
        || bounds.hasNaN
        || !hasOrder
        || Math.max(bounds.least.length, bounds.greatest.length) > ColumnChunk.MAX_BOUND) {
      return stats;
    }
    byte[] least = bound(bounds.least);
    byte[] greatest = bound(bounds.greatest);
    if (type.isNumber() && !type.isExactNumber()) {
      stats.setNan_count(0);
      // The format wants bounds that include both zeros.
      if (Cells.floating(bounds.least) == 0) {
        least[least.length - 1] = (byte) 0x80;
      }
      if (Cells.floating(bounds.greatest) == 0) {
        greatest[greatest.length - 1] = 0;
      }
    }
    return stats.setMin_value(least).setMax_value(greatest);
  }

  private byte[] bound(Slice cell) throws UnfitValue {
    if (form == PlainForm.SAME || form == PlainForm.BIT) {
      return cell.copy();
    }
    BigInteger value = Cells.bigWhole(cell);
    boolean fits =
        switch (type.kind()) {
          case DECIMAL -> value.abs().compareTo(BigInteger.TEN.pow(type.size())) < 0;
          case UNSIGNED -> value.signum() >= 0 && value.bitLength() <= type.size();
          case INTEGER -> value.bitLength() < type.size();
          default -> value.bitLength() < width * Byte.SIZE;
        };
    if (!fits) {
      throw outOfRange();
    }
    ByteBuilder out = new ByteBuilder();
    putWhole(cell, out);
    return out.toByteArray();
  }

  final void putWhole(Slice cell, ByteBuilder out) {
    int length = width == PlainForm.COUNTED ? cell.length : width;
    byte[] bytes = out.reserve(length);
    int start = out.length();
    for (int i = 0; i < length; i++) {
      bytes[start + (form == PlainForm.REVERSED ? length - 1 - i : i)] =
          (byte) Extremes.byteOfWhole(cell, i);
    }
    out.setLength(start + length);
  }

  final UnfitValue outOfRange() {
    return new UnfitValue(column, "it has a value that does not fit Parquet's " + type + ".");
  }
}
