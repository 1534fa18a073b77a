package dev.tagjoin.internal.connector.lake;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BucketHash;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import java.io.Serializable;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;

/**
 * Makes one value of an Iceberg partition.
 *
 * @param path the index of the source column, and then of a field in each struct
 * @param width the number of buckets, or what is truncated to
 */
public record PartitionTransform(List<Integer> path, Type source, Kind kind, int width)
    implements Serializable {
  private static final int EPOCH_YEAR = 1970;
  private static final int MONTHS_PER_YEAR = 12;
  private static final int HOURS_PER_DAY = 24;
  private static final long SECONDS_PER_HOUR = 3600;

  /** Iceberg's transforms. */
  public enum Kind {
    IDENTITY,
    BUCKET,
    TRUNCATE,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    VOID
  }

  /** Appends a row's value as a framed cell. */
  public void put(Batch batch, int row, Slice view, ByteBuilder out) {
    Slice cell = kind == Kind.VOID ? null : batch.columns[path.get(0)].cell(row, view);
    for (int depth = 1; depth < path.size() && cell != null; depth++) {
      for (int field = 0, at = view.offset; field <= path.get(depth); field++, at = view.end()) {
        cell = Cells.framed(view.bytes, at, view);
      }
    }
    int start = Cells.begin(out);
    if (cell != null) {
      put(cell, out);
      Cells.end(start, out);
    }
  }

  private void put(Slice cell, ByteBuilder out) {
    switch (kind) {
      case BUCKET -> Cells.putWhole(BucketHash.bucket(source, cell, width), out);
      case TRUNCATE -> truncate(cell, out);
      case YEAR ->
          Cells.putWhole(LocalDate.ofEpochDay(days(cell)).getYear() - (long) EPOCH_YEAR, out);
      case MONTH -> {
        LocalDate day = LocalDate.ofEpochDay(days(cell));
        Cells.putWhole(
            (day.getYear() - (long) EPOCH_YEAR) * MONTHS_PER_YEAR + day.getMonthValue() - 1, out);
      }
      case DAY -> Cells.putWhole(days(cell), out);
      case HOUR -> Cells.putWhole(hours(cell), out);
      default -> out.write(cell);
    }
  }

  private long days(Slice cell) {
    return source.kind() == Type.Kind.DATE
        ? Cells.whole(cell)
        : Math.floorDiv(hours(cell), HOURS_PER_DAY);
  }

  private long hours(Slice cell) {
    return Math.floorDiv(Cells.whole(cell), SECONDS_PER_HOUR * LongMath.pow(10, source.scale()));
  }

  private void truncate(Slice cell, ByteBuilder out) {
    if (source.kind() == Type.Kind.DECIMAL) {
      BigInteger digits = Cells.bigWhole(cell);
      Cells.putWhole(digits.subtract(digits.mod(BigInteger.valueOf(width))), out);
    } else if (source.kind() == Type.Kind.INTEGER) {
      // It wraps around at the type's least value, as Iceberg's does.
      long value = Cells.whole(cell) - Math.floorMod(Cells.whole(cell), width);
      Cells.putWhole(source.size() == Long.SIZE ? value : (int) value, out);
    } else {
      int length = 0;
      for (int units = 0; length < cell.length; length++) {
        boolean startsUnit = !source.isText() || (cell.bytes[cell.offset + length] & 0xC0) != 0x80;
        if (startsUnit && units++ == width) {
          break;
        }
      }
      out.write(cell.bytes, cell.offset, length);
    }
  }
}
