package dev.tagjoin.internal.connector.parquet;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.type.HybridCalendar;
import dev.tagjoin.internal.type.Type;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calendar and zone in which a file's writer counted dates and times, as its footer says. */
record WriterCalendar(Map<String, String> keys, String writer) {
  private static final String SPARK_ZONE = "org.apache.spark.timeZone";
  private static final String SPARK_LEGACY = "org.apache.spark.legacyDateTime";
  private static final String SPARK_LEGACY_INT96 = "org.apache.spark.legacyINT96";
  private static final String HIVE_PROLEPTIC = "writer.date.proleptic";

  /** From this version on, Spark counts all types in the proleptic calendar. */
  private static final String PROLEPTIC_SPARK = "3.1.0";

  /**
   * In a file that names Hive's zone, the numbers of the leaves that hold instants all the same.
   */
  private static final String INSTANTS = "tagjoin.int96.instants";

  /** Hive applies a zone only to the files of a writer whose name starts so. */
  static final String ZONED_WRITER = "parquet-mr";

  /** Makes local times of the timestamps that Hive wrote. */
  Field retype(Field field) {
    if (!field.isLeaf()) {
      return field.withChildren(field.children().stream().map(this::retype).toList());
    }
    String zone = keys.get(HiveZone.ZONE_KEY);
    if (zone == null
        || !field.type().equals(LeafTypes.INT96_INSTANT)
        || Splitter.on(',')
            .splitToList(keys.getOrDefault(INSTANTS, ""))
            .contains("" + field.firstLeaf())) {
      return field;
    }
    ZoneId applied = writer.startsWith(ZONED_WRITER) ? zone(zone) : ZoneOffset.UTC;
    boolean legacy = Boolean.parseBoolean(keys.get(HiveZone.LEGACY_KEY));
    return field.withType(new HiveZone(applied, legacy).type());
  }

  /**
   * What turns a stored date's days, or a stored timestamp's seconds, into those of the value. Null
   * if they are the same.
   */
  @Nullable LongUnaryOperator rebase(Field leaf) {
    Type type = leaf.type();
    boolean int96 = PlainForm.of(leaf) == PlainForm.INT96;
    // Spark compares versions as text too.
    String spark = keys.get(SparkTypes.VERSION);
    boolean hybrid =
        spark != null
            && (int96
                ? spark.compareTo(PROLEPTIC_SPARK) < 0 || keys.containsKey(SPARK_LEGACY_INT96)
                : spark.compareTo("3.0.0") < 0 || keys.containsKey(SPARK_LEGACY));
    if (type.kind() == Type.Kind.DATE) {
      return hybrid || "false".equalsIgnoreCase(keys.get(HIVE_PROLEPTIC))
          ? HybridCalendar::toProlepticDay
          : null;
    }
    if (hybrid && type.kind() == Type.Kind.TIMESTAMP && type.utc()) {
      TimeZone zone = TimeZone.getTimeZone(zone(keys.getOrDefault(SPARK_ZONE, "UTC")));
      return seconds -> HybridCalendar.toProlepticInstant(seconds, zone);
    }
    HiveZone hive = int96 ? HiveZone.of(type) : null;
    return hive == null ? null : hive.toLocal();
  }

  private static ZoneId zone(String name) {
    return ZoneId.of(name, ZoneId.SHORT_IDS);
  }

  /** Tells Spark and Hive how these leaves are counted. Both assume another calendar otherwise. */
  static void describe(SchemaWriter schema, Map<String, @Nullable String> keys) {
    if (schema.leaves.stream().anyMatch(leaf -> leaf.type().isPointInTime())) {
      keys.put(SparkTypes.VERSION, PROLEPTIC_SPARK);
      keys.put(HIVE_PROLEPTIC, "true");
    }
    HiveZone hive = schema.hiveZone();
    if (hive != null) {
      keys.put(HiveZone.ZONE_KEY, hive.zone().getId());
      keys.put(HiveZone.LEGACY_KEY, String.valueOf(hive.legacy()));
      keys.put(
          INSTANTS,
          IntStream.range(0, schema.leaves.size())
              .filter(
                  leaf -> schema.leaves.get(leaf).isInt96() && schema.leaves.get(leaf).type().utc())
              .mapToObj(String::valueOf)
              .collect(Collectors.joining(",")));
    }
  }

  /**
   * Corrects what an older footer says of its calendar and zone, by what {@link #describe} says of
   * the new file. A footer that names no calendar needs none.
   */
  static void correct(Map<String, @Nullable String> kept, Map<String, @Nullable String> own) {
    if (own.containsKey(SparkTypes.VERSION)) {
      kept.keySet().removeAll(List.of(SPARK_LEGACY, SPARK_LEGACY_INT96));
      kept.computeIfPresent(
          SparkTypes.VERSION,
          (key, version) -> version.compareTo(PROLEPTIC_SPARK) < 0 ? PROLEPTIC_SPARK : version);
      kept.replace(HIVE_PROLEPTIC, "true");
    }
    if (own.containsKey(HiveZone.ZONE_KEY)) {
      for (String key : List.of(HiveZone.ZONE_KEY, HiveZone.LEGACY_KEY, INSTANTS)) {
        if (kept.containsKey(key)
            || !List.of("", "false").contains(Strings.nullToEmpty(own.get(key)))) {
          kept.put(key, own.get(key));
        }
      }
    }
  }
}
