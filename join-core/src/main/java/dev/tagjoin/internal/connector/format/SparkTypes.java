package dev.tagjoin.internal.connector.format;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names by which Spark marks, in ORC and Avro, the types that those formats lack. */
public final class SparkTypes {
  /** The attribute of a type that holds such a name. */
  public static final String ATTRIBUTE = "spark.sql.catalyst.type";

  /** The key of a file's metadata that only Spark writes. */
  public static final String VERSION = "org.apache.spark.version";

  /** Spark's times and spans count microseconds. */
  public static final int SCALE = 6;

  private static final Pattern MONTHS = Pattern.compile("interval (year|month)( to month)?");
  private static final Pattern DURATION =
      Pattern.compile("interval (day|hour|minute|second)( to (hour|minute|second))?");

  private SparkTypes() {}

  /**
   * Returns the interval that a whole number with this name stands for, or else the number's type.
   */
  public static Type intervalOr(Type number, @Nullable String name) {
    if (name != null && number.size() == Integer.SIZE && MONTHS.matcher(name).matches()) {
      return Type.MONTHS.labelled(name);
    }
    return name != null && number.size() == Long.SIZE && DURATION.matcher(name).matches()
        ? Type.time(Type.Kind.DURATION, SCALE, false).labelled(name)
        : number;
  }

  /** Returns the name of a span of months or of time. */
  public static String nameOf(Type span) {
    if (span.kind() == Type.Kind.MONTHS) {
      return MONTHS.matcher(span.label()).matches() ? span.label() : "interval year to month";
    }
    return DURATION.matcher(span.label()).matches() ? span.label() : "interval day to second";
  }

  /** Returns a value of a time or a span, in units of another scale. */
  public static long rescaled(long ticks, Type type, int scale, String column) throws UnfitValue {
    long factor = LongMath.pow(10, Math.abs(scale - type.scale()));
    boolean coarser = scale < type.scale();
    if (coarser ? ticks % factor == 0 : ticks * factor / factor == ticks) {
      return coarser ? ticks / factor : ticks * factor;
    }
    ByteBuilder cell = new ByteBuilder();
    Cells.putWhole(ticks, cell);
    throw FormatLimits.value(
        column,
        type,
        cell.viewIn(new Slice()),
        coarser
            ? "is finer than the microseconds that this format counts it in."
            : "is beyond this format's range for its unit.");
  }
}
