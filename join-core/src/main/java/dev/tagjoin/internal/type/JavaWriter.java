package dev.tagjoin.internal.type;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes one column's cells of Java objects, in one thread. It takes what {@link JavaReader} gives
 * and what {@link JavaTypes} maps, and for a date or time also the stored number. A value that the
 * type cannot hold exactly throws an {@link IllegalArgumentException} with the reason.
 */
public final class JavaWriter {
  private static final int INFINITE_HALF = 0x7C00;
  private static final int NAN_HALF = 0x7E00;
  private static final int NEGATIVE_HALF = 0x8000;

  private final Column column;
  private final Type type;
  private final Layout layout;
  private final Model model;
  private final JavaWriter[] parts;
  private final List<Function<Object, @Nullable Object>> getters = new ArrayList<>();

  /** What differs between Java's records and Avro's. */
  public interface Model {
    /** Returns the function that takes this field out of such an object. */
    Function<Object, @Nullable Object> getter(Column field, int index);

    /**
     * Returns the plain value inside a wrapper, such as an {@code Optional}; any other as it is.
     */
    @Nullable Object unwrap(Object value);
  }

  public JavaWriter(Column column, Model model) {
    this.column = column;
    this.model = model;
    type = column.type();
    layout = type.layout();
    parts =
        type.children().stream()
            .map(part -> new JavaWriter(part, model))
            .toArray(JavaWriter[]::new);
    for (int index = 0; type.kind() == Type.Kind.STRUCT && index < parts.length; index++) {
      getters.add(model.getter(parts[index].column, index));
    }
  }

  /** Adds a value to a vector of the type's layout. */
  public void add(@Nullable Object given, VectorBuilder out) {
    Object value = present(given);
    if (value == null) {
      out.addNull();
    } else if (layout == Layout.BYTES) {
      putCell(value, out.beginCell());
      out.endCell();
    } else {
      out.addLong(toLong(type, value));
    }
  }

  private @Nullable Object present(@Nullable Object given) {
    Object value = given == null ? null : model.unwrap(given);
    checkArgument(value != null || column.nullable(), "null does not fit the type %s", type);
    return value;
  }

  private void putFramed(@Nullable Object given, ByteBuilder out) {
    Object value = present(given);
    int frame = Cells.begin(out);
    if (value != null) {
      putCell(value, out);
      Cells.end(frame, out);
    }
  }

  private void putCell(Object value, ByteBuilder out) {
    switch (type.kind()) {
      case TEXT, STRING, JSON, NULL -> out.write(text(value).getBytes(UTF_8));
      case DECIMAL, UNSIGNED, TIMESTAMP -> {
        if (layout == Layout.WHOLE) {
          Cells.putWhole(toLong(type, value), out);
        } else {
          putWide(value, out);
        }
      }
      case FLOAT -> out.writeInt((int) toLong(type, value));
      case DOUBLE -> Cells.putDouble(as(Number.class, value, type).doubleValue(), out);
      case HALF -> putHalf(as(Number.class, value, type).doubleValue(), out);
      case UUID -> {
        UUID id = value instanceof UUID given ? given : UUID.fromString(value.toString());
        out.write(Longs.toByteArray(id.getMostSignificantBits()));
        out.write(Longs.toByteArray(id.getLeastSignificantBits()));
      }
      case BINARY, INTERVAL -> {
        byte[] bytes = bytes(value, type);
        checkArgument(
            type.size() == 0 || bytes.length == type.size(),
            "%s bytes do not fit a length of %s",
            bytes.length,
            type.size());
        out.write(bytes);
      }
      case LIST, MAP, STRUCT -> putNested(value, out);
      default -> Cells.putWhole(toLong(type, value), out);
    }
  }

  private String text(Object value) {
    if (value instanceof BigDecimal number && type.kind() == Type.Kind.JSON) {
      return number.toPlainString();
    }
    return value instanceof Enum<?> constant ? constant.name() : value.toString();
  }

  private void putWide(Object value, ByteBuilder out) {
    if (type.kind() != Type.Kind.TIMESTAMP) {
      BigInteger digits = digits(type, value).toBigInteger();
      if (type.kind() == Type.Kind.UNSIGNED
          && (digits.signum() < 0 || digits.bitLength() > type.size())) {
        throw tooLarge(type, value);
      }
      Cells.putWhole(digits, out);
      return;
    }
    // Avro's schema of such a timestamp counts microseconds.
    Instant time =
        value instanceof Long micros
            ? Instant.EPOCH.plus(micros, ChronoUnit.MICROS)
            : instant(type, value);
    Ticks.putNanos(time.getEpochSecond(), time.getNano(), out);
  }

  // Halves of one sign order as their bits do, so a search finds the bits.
  private void putHalf(double value, ByteBuilder out) {
    int low = 0;
    for (int high = INFINITE_HALF; low < high; ) {
      int middle = (low + high) >>> 1;
      if (half(middle) < Math.abs(value)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    if (!Double.isNaN(value) && half(low) != Math.abs(value)) {
      throw tooFine(type, value);
    }
    int bits =
        Double.isNaN(value) ? NAN_HALF : low | (Math.copySign(1, value) < 0 ? NEGATIVE_HALF : 0);
    out.write(bits);
    out.write(bits >> Byte.SIZE);
  }

  private static double half(int bits) {
    return Cells.floating(Slice.of(new byte[] {(byte) bits, (byte) (bits >> Byte.SIZE)}));
  }

  private void putNested(Object value, ByteBuilder out) {
    if (type.kind() == Type.Kind.STRUCT) {
      for (int index = 0; index < parts.length; index++) {
        try {
          parts[index].putFramed(getters.get(index).apply(value), out);
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException(
              "field " + parts[index].column.name() + ": " + e.getMessage(), e);
        }
      }
    } else if (value instanceof Map<?, ?> entries && type.kind() == Type.Kind.MAP) {
      entries.forEach(
          (key, item) -> {
            parts[0].putFramed(key, out);
            parts[1].putFramed(item, out);
          });
    } else if (value instanceof Collection<?> items && type.kind() == Type.Kind.LIST) {
      items.forEach(item -> parts[0].putFramed(item, out));
    } else if (value.getClass().isArray() && type.kind() == Type.Kind.LIST) {
      for (int index = 0; index < Array.getLength(value); index++) {
        parts[0].putFramed(Array.get(value, index), out);
      }
    } else {
      throw wrongClass(type, value);
    }
  }

  /** Returns the value as a vector holds it, for a type whose layout is not bytes. */
  public static long toLong(Type type, Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> as(Boolean.class, value, type) ? 1 : 0;
      case FLOAT ->
          Integer.toUnsignedLong(
              Float.floatToRawIntBits(as(Number.class, value, type).floatValue()));
      case DOUBLE -> Double.doubleToRawLongBits(as(Number.class, value, type).doubleValue());
      case DECIMAL -> digits(type, value).longValue();
      case DATE ->
          value instanceof LocalDate day ? day.toEpochDay() : as(Integer.class, value, type);
      case MONTHS ->
          value instanceof Period span ? months(type, span) : as(Integer.class, value, type);
      case TIME, TIMESTAMP, DURATION ->
          value instanceof Long || value instanceof Integer
              ? ((Number) value).longValue()
              : ticks(type, value);
      default -> whole(type, value);
    };
  }

  private static long whole(Type type, Object value) {
    int bits = JavaTypes.signedBits(type);
    if (!(value instanceof Integer
        || (value instanceof Long && bits > Integer.SIZE)
        || value instanceof Short
        || value instanceof Byte)) {
      throw wrongClass(type, value);
    }
    long whole = ((Number) value).longValue();
    long beyond = whole >> (bits - 1);
    if (beyond != 0 && (beyond != -1 || type.kind() == Type.Kind.UNSIGNED)) {
      throw tooLarge(type, value);
    }
    return whole;
  }

  private static long months(Type type, Period span) {
    checkArgument(
        span.get(ChronoUnit.DAYS) == 0, "'%s' has days, which %s does not keep", span, type);
    if (span.toTotalMonths() != (int) span.toTotalMonths()) {
      throw tooLarge(type, span);
    }
    return span.toTotalMonths();
  }

  private static long ticks(Type type, Object value) {
    if (type.kind() == Type.Kind.TIME) {
      LocalTime time = as(LocalTime.class, value, type);
      return ticks(time.toSecondOfDay(), time.get(ChronoField.NANO_OF_SECOND), type, value);
    }
    if (type.kind() == Type.Kind.DURATION) {
      Duration span = as(Duration.class, value, type);
      return ticks(span.getSeconds(), span.getNano(), type, value);
    }
    Instant time = instant(type, value);
    return ticks(time.getEpochSecond(), time.getNano(), type, value);
  }

  private static long ticks(long seconds, int nanos, Type type, Object value) {
    long perSecond = LongMath.pow(10, type.scale());
    long unit = LongMath.pow(10, Ticks.NANO_SCALE - type.scale());
    if (nanos % unit != 0) {
      throw tooFine(type, value);
    }
    // The earliest time that fits a long lies within a second that does not.
    int borrowed = seconds < 0 ? 1 : 0;
    try {
      return Math.addExact(
          Math.multiplyExact(seconds + borrowed, perSecond), nanos / unit - borrowed * perSecond);
    } catch (ArithmeticException e) {
      throw tooLarge(type, value);
    }
  }

  private static Instant instant(Type type, Object value) {
    return type.utc()
        ? as(Instant.class, value, type)
        : as(LocalDateTime.class, value, type).toInstant(ZoneOffset.UTC);
  }

  /** Returns a decimal's digits without the point. Bytes are those digits, as Avro stores them. */
  private static BigDecimal digits(Type type, Object value) {
    BigDecimal number =
        value instanceof BigDecimal given
            ? given
            : new BigDecimal(new BigInteger(bytes(value, type)), type.scale());
    if (number.signum() != 0
        && (long) number.precision() - number.scale() > type.size() - type.scale()) {
      throw tooLarge(type, value);
    }
    if (number.scale() > type.scale() && number.stripTrailingZeros().scale() > type.scale()) {
      throw tooFine(type, value);
    }
    return number.setScale(type.scale(), RoundingMode.UNNECESSARY).scaleByPowerOfTen(type.scale());
  }

  private static byte[] bytes(Object value, Type type) {
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(buffer.position(), bytes);
      return bytes;
    }
    return as(byte[].class, value, type);
  }

  private static <T> T as(Class<T> wanted, Object value, Type type) {
    if (!wanted.isInstance(value)) {
      throw wrongClass(type, value);
    }
    return wanted.cast(value);
  }

  private static IllegalArgumentException wrongClass(Type type, Object value) {
    return new IllegalArgumentException(
        "a " + value.getClass().getSimpleName() + " does not fit the type " + type);
  }

  private static IllegalArgumentException tooLarge(Type type, Object value) {
    return new IllegalArgumentException(
        Display.quoted(value.toString()) + " is too large for " + type + ".");
  }

  private static IllegalArgumentException tooFine(Type type, Object value) {
    return new IllegalArgumentException(
        Message.of(
            "%q has more digits after the point than %s keeps. Round it first%s",
            value,
            type,
            type.kind() == Type.Kind.TIMESTAMP
                ? ", or choose a finer unit: "
                    + Setting.TIME_UNIT
                    + " on a table, or the logical type of a schema."
                : "."));
  }
}
