package dev.tagjoin.internal.type;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Gives timestamps the unit that a result wants. */
public final class TimeScales {
  private static final Map<TimeUnit, Integer> SCALES =
      Map.of(TimeUnit.MILLISECONDS, 3, TimeUnit.MICROSECONDS, 6, TimeUnit.NANOSECONDS, 9);

  private TimeScales() {}

  public static boolean isSupported(TimeUnit unit) {
    return SCALES.containsKey(unit);
  }

  /** Returns the digits after the point of a second. */
  public static int scale(TimeUnit unit) {
    return requireNonNull(SCALES.get(unit));
  }

  public static String name(TimeUnit unit) {
    return List.of("ms", "us", "ns").get(scale(unit) / 3 - 1);
  }

  /** Returns the type with this unit for each timestamp in it that passes the test. */
  public static Type withUnit(Type type, TimeUnit unit, Predicate<Type> test) {
    if (type.kind() == Type.Kind.TIMESTAMP) {
      return test.test(type) ? Type.time(type.kind(), scale(unit), type.utc()) : type;
    }
    List<Column> children =
        type.children().stream()
            .map(child -> child.withType(withUnit(child.type(), unit, test)))
            .toList();
    return children.equals(type.children()) ? type : Type.nested(type.kind(), children);
  }
}
