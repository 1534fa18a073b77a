package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.type.HybridCalendar;
import dev.tagjoin.internal.type.Type;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How Hive stores a local time in {@code INT96}: as what a clock in UTC showed when the writer's
 * clock showed that time, with days in the hybrid Julian calendar. Times are seconds since 1970.
 *
 * @param legacy whether offsets come from {@link TimeZone}, which lacks those before 1900
 */
record HiveZone(ZoneId zone, boolean legacy) {
  static final String ZONE_KEY = "writer.time.zone";
  static final String LEGACY_KEY = "writer.zone.conversion.legacy";

  private static final String LABEL = "hive ";
  private static final String LEGACY_LABEL = "hive legacy ";
  private static final long FIRST_GREGORIAN_SECOND = HybridCalendar.FIRST_GREGORIAN_DAY * 86_400;

  /** The one that a type came with, if any. */
  static @Nullable HiveZone of(Type type) {
    String label = type.label();
    if (!label.startsWith(LABEL) || type.utc()) {
      return null;
    }
    ZoneId zone = ZoneId.of(label.substring(label.lastIndexOf(' ') + 1));
    return new HiveZone(zone, label.startsWith(LEGACY_LABEL));
  }

  /** A local timestamp that remembers this zone, so that a result can store it the same way. */
  Type type() {
    return LeafTypes.LOCAL_INT96.labelled((legacy ? LEGACY_LABEL : LABEL) + zone.getId());
  }

  LongUnaryOperator toLocal() {
    TimeZone old = TimeZone.getTimeZone(zone);
    if (legacy) {
      return stored ->
          HybridCalendar.toProlepticLocal(stored + HybridCalendar.offsetAt(stored, old));
    }
    ZoneRules rules = zone.getRules();
    return stored -> {
      long instant = HybridCalendar.toProlepticLocal(stored);
      return instant + rules.getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds();
    };
  }

  LongUnaryOperator toStored() {
    Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(legacy ? zone : ZoneOffset.UTC));
    if (legacy) {
      return local -> count(local, hybrid);
    }
    return local -> {
      long instant =
          LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC).atZone(zone).toEpochSecond();
      return instant < FIRST_GREGORIAN_SECOND ? count(instant, hybrid) : instant;
    };
  }

  /** The instant at which the calendar shows a local time's date and clock. */
  private static long count(long local, Calendar calendar) {
    LocalDateTime time = LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC);
    calendar.clear();
    calendar.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    return calendar.getTimeInMillis() / 1000;
  }
}
