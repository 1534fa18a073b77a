package dev.tagjoin.internal.connector.avro;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.type.HybridCalendar;
import dev.tagjoin.internal.type.Type;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a file's header says of its writer's calendar and zone. */
record WriterClock(boolean hybrid, TimeZone zone, Reckoning reckoning) {
  /** Hive's name for the zone in which its local timestamps were turned into instants. */
  static final String HIVE_ZONE = "writer.time.zone";

  static final String HIVE_PROLEPTIC = "writer.proleptic";
  private static final String SPARK_LEGACY = "org.apache.spark.legacyDateTime";
  private static final String HYBRID_SPARK = "[012]\\..*";

  /** What a plain {@code timestamp-…} stands for. */
  enum Reckoning {
    INSTANT,
    /** A local time, by the offsets of {@link ZoneId}. */
    LOCAL,
    /** A local time, by the offsets of {@link TimeZone}. */
    LEGACY_LOCAL
  }

  static WriterClock of(Map<String, String> metadata) {
    String spark = metadata.get(SparkTypes.VERSION);
    if (spark != null) {
      return new WriterClock(
          metadata.containsKey(SPARK_LEGACY) || spark.matches(HYBRID_SPARK),
          zoneOf(metadata.get("org.apache.spark.timeZone")),
          Reckoning.INSTANT);
    }
    boolean legacy = Boolean.parseBoolean(metadata.get("writer.zone.conversion.legacy"));
    return new WriterClock(
        "false".equals(metadata.get(HIVE_PROLEPTIC)),
        zoneOf(metadata.get(HIVE_ZONE)),
        !metadata.containsKey(HIVE_ZONE)
            ? Reckoning.INSTANT
            : legacy ? Reckoning.LEGACY_LOCAL : Reckoning.LOCAL);
  }

  private static TimeZone zoneOf(@Nullable String name) {
    return TimeZone.getTimeZone(
        name == null ? ZoneOffset.UTC : ZoneId.of(name, ZoneId.SHORT_IDS).normalized());
  }

  /** Turns stored days into those that the writer meant; null if they are the same. */
  @Nullable LongUnaryOperator days() {
    return hybrid ? HybridCalendar::toProlepticDay : null;
  }

  /**
   * Turns the ticks of a plain timestamp into those that the writer meant; null if they are equal.
   */
  @Nullable LongUnaryOperator ticks(Type type) {
    if (!hybrid && (type.utc() || reckoning == Reckoning.INSTANT)) {
      return null;
    }
    long unit = LongMath.pow(10, type.scale());
    ZoneRules rules = zone.toZoneId().getRules();
    return ticks -> {
      long seconds = Math.floorDiv(ticks, unit);
      long meant =
          type.utc() ? HybridCalendar.toProlepticInstant(seconds, zone) : local(seconds, rules);
      return Math.addExact(ticks, (meant - seconds) * unit);
    };
  }

  private long local(long seconds, ZoneRules rules) {
    int offset =
        reckoning == Reckoning.LEGACY_LOCAL
            ? HybridCalendar.offsetAt(seconds, zone)
            : rules.getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds();
    return hybrid ? HybridCalendar.toProlepticLocal(seconds + offset) : seconds + offset;
  }

  boolean isUtc() {
    return zone.toZoneId().normalized().equals(ZoneOffset.UTC);
  }

  /** Corrects a header that names the hybrid calendar, for a file that counts in the proleptic. */
  static void makeProleptic(Map<String, String> metadata) {
    metadata.remove(SPARK_LEGACY);
    metadata.computeIfPresent(
        SparkTypes.VERSION, (key, version) -> version.matches(HYBRID_SPARK) ? "3.1.0" : version);
    metadata.replace(HIVE_PROLEPTIC, "true");
  }
}
