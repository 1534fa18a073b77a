package dev.tagjoin.internal.type;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.LongVector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Says which Java object a cell is, for a table's row and for Avro's records alike. */
public interface JavaReader {
  /** Makes a new object. It may move the view. */
  Object read(Slice cell);

  /** Makes the object of a vector's value that is not null. */
  default Object read(LongVector values, int row, Slice view) {
    return read(requireNonNull(values.cell(row, view)));
  }

  /** Returns the reader of a type that is not nested. It takes the usual numbers without a cell. */
  static JavaReader of(Type type) {
    return new JavaReader() {
      @Override
      public Object read(Slice cell) {
        return JavaReader.read(type, cell);
      }

      @Override
      public Object read(LongVector values, int row, Slice view) {
        long value = values.values[row];
        return switch (type.kind()) {
          case INTEGER -> type.size() > Integer.SIZE ? (Object) value : (Object) (int) value;
          case DECIMAL -> BigDecimal.valueOf(value, type.scale());
          case DATE -> LocalDate.ofEpochDay(value);
          default -> JavaReader.super.read(values, row, view);
        };
      }
    };
  }

  /** Returns the object of a type that is not nested. */
  static Object read(Type type, Slice cell) {
    return switch (type.kind()) {
      case TEXT, STRING, JSON, NULL -> cell.text();
      case BOOLEAN -> Cells.whole(cell) != 0;
      case INTEGER, UNSIGNED -> whole(type, cell);
      case DECIMAL -> decimal(type, cell);
      case HALF, FLOAT -> (float) Cells.floating(cell);
      case DOUBLE -> Cells.floating(cell);
      case DATE -> LocalDate.ofEpochDay(Cells.whole(cell));
      case TIME ->
          LocalTime.ofNanoOfDay(
              Cells.whole(cell) * LongMath.pow(10, Ticks.NANO_SCALE - type.scale()));
      case TIMESTAMP ->
          type.utc()
              ? instant(type, cell)
              : LocalDateTime.ofEpochSecond(
                  Ticks.seconds(cell, type.scale()),
                  Ticks.nanos(cell, type.scale()),
                  ZoneOffset.UTC);
      case DURATION ->
          Duration.ofSeconds(Ticks.seconds(cell, type.scale()), Ticks.nanos(cell, type.scale()));
      case MONTHS -> Period.ofMonths((int) Cells.whole(cell));
      case UUID -> {
        ByteBuffer halves = ByteBuffer.wrap(cell.bytes, cell.offset, cell.length);
        yield new UUID(halves.getLong(), halves.getLong());
      }
      case BINARY, INTERVAL -> ByteBuffer.wrap(cell.copy());
      case LIST, MAP, STRUCT -> throw new IllegalArgumentException(type + " is nested");
    };
  }

  private static Object whole(Type type, Slice cell) {
    int bits = JavaTypes.signedBits(type);
    if (bits > Long.SIZE) {
      return decimal(type, cell);
    }
    return bits > Integer.SIZE ? (Object) Cells.whole(cell) : (Object) (int) Cells.whole(cell);
  }

  /** Returns the value of an exact number. */
  static BigDecimal decimal(Type type, Slice cell) {
    return cell.length <= Long.BYTES
        ? BigDecimal.valueOf(Cells.whole(cell), type.scale())
        : new BigDecimal(Cells.bigWhole(cell), type.scale());
  }

  /** Returns the value of a timestamp. A local one counts as UTC. */
  static Instant instant(Type type, Slice cell) {
    return Instant.ofEpochSecond(
        Ticks.seconds(cell, type.scale()), Ticks.nanos(cell, type.scale()));
  }

  static JavaReader ofList(JavaReader element) {
    return cell -> {
      List<@Nullable Object> items = new ArrayList<>();
      Slice view = new Slice();
      while (cell.length > 0) {
        items.add(element.take(cell, view));
      }
      return items;
    };
  }

  static JavaReader ofMap(JavaReader key, JavaReader value) {
    return cell -> {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      Slice view = new Slice();
      while (cell.length > 0) {
        entries.put(key.take(cell, view), value.take(cell, view));
      }
      return entries;
    };
  }

  /** Takes the first framed cell off {@code rest}, and reads it. */
  default @Nullable Object take(Slice rest, Slice view) {
    Slice cell = Cells.framed(rest.bytes, rest.offset, view);
    rest.length = rest.end() - view.end();
    rest.offset = view.end();
    return cell == null ? null : read(cell);
  }
}
