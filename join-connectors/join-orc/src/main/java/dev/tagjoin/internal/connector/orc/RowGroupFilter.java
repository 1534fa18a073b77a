package dev.tagjoin.internal.connector.orc;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.type.HybridCalendar;
import dev.tagjoin.internal.type.Numbers;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Layout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.TimeZone;
import org.apache.orc.OrcProto;

/** Tells by a row group's statistics whether a scan could want one of its rows. */
record RowGroupFilter(Scan.RangeTest ranges, int column, Type type) {
  private static final long MILLIS_PER_DAY = 86_400_000;

  boolean mayHold(OrcProto.Type.Kind stored, OrcProto.ColumnStatistics all, TimeZone zone) {
    return switch (stored) {
      case BYTE, SHORT, INT, LONG -> {
        OrcProto.IntegerStatistics known = all.getIntStatistics();
        yield !known.hasMinimum()
            || !known.hasMaximum()
            || mayHold(
                BigDecimal.valueOf(known.getMinimum(), type.scale()),
                BigDecimal.valueOf(known.getMaximum(), type.scale()));
      }
      case DATE -> {
        OrcProto.DateStatistics known = all.getDateStatistics();
        yield !known.hasMinimum()
            || !known.hasMaximum()
            || known.getMinimum() < HybridCalendar.FIRST_GREGORIAN_DAY
            || mayHold(
                BigDecimal.valueOf(known.getMinimum()), BigDecimal.valueOf(known.getMaximum()));
      }
      case DECIMAL -> {
        BigDecimal least = Numbers.parse(all.getDecimalStatistics().getMinimum());
        BigDecimal greatest = Numbers.parse(all.getDecimalStatistics().getMaximum());
        yield least == null || greatest == null || mayHold(least, greatest);
      }
      case TIMESTAMP ->
          mayHold(all.getTimestampStatistics(), OrcClock.isUtc(zone) ? 0 : MILLIS_PER_DAY);
      case TIMESTAMP_INSTANT -> mayHold(all.getTimestampStatistics(), 0);
      case STRING, VARCHAR -> {
        OrcProto.StringStatistics known = all.getStringStatistics();
        // Java's writer passes a bound through a String, which replaces bytes that are not UTF-8.
        yield !known.hasMinimum()
            || !known.hasMaximum()
            || (known.getMinimum() + known.getMaximum()).contains("\uFFFD")
            || ranges.mayHold(
                column,
                Slice.of(known.getMinimumBytes().toByteArray()),
                Slice.of(known.getMaximumBytes().toByteArray()));
      }
      default -> true;
    };
  }

  /** The {@code margin} covers the writer's zone, which some writers apply to the bounds. */
  private boolean mayHold(OrcProto.TimestampStatistics millis, long margin) {
    // Writers get the bounds wrong before 1970.
    return millis.getMinimumUtc() < MILLIS_PER_DAY
        || !millis.hasMaximumUtc()
        || mayHold(
            BigDecimal.valueOf(millis.getMinimumUtc() - margin, 3),
            BigDecimal.valueOf(millis.getMaximumUtc() + margin + 1, 3));
  }

  private boolean mayHold(BigDecimal least, BigDecimal greatest) {
    BigInteger low = least.setScale(type.scale(), RoundingMode.FLOOR).unscaledValue();
    BigInteger high = greatest.setScale(type.scale(), RoundingMode.CEILING).unscaledValue();
    boolean fit =
        type.layout() == Layout.BYTES || Math.max(low.bitLength(), high.bitLength()) < Long.SIZE;
    return !fit || low.compareTo(high) > 0 || ranges.mayHold(column, cellOf(low), cellOf(high));
  }

  private static Slice cellOf(BigInteger whole) {
    ByteBuilder cell = new ByteBuilder();
    Cells.putWhole(whole, cell);
    return cell.viewIn(new Slice());
  }
}
