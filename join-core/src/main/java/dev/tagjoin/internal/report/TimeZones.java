package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.step.ComparedColumns;
import dev.tagjoin.internal.tally.ColumnDifferences;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Times;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Finds the zone that would explain an offset between the old and new times of a column. */
record TimeZones(ColumnDifferences counts, ComparedColumns.Reading reading) {
  static final long HOUR = 3_600;

  private static final long QUARTER_HOUR = 900;
  private static final long FARTHEST = 14 * HOUR;

  /** Has a much used zone with summer time for each offset in winter, in minutes. */
  private static final Map<Long, String> WITH_SUMMER_TIME =
      Map.ofEntries(
          Map.entry(-540L, "America/Anchorage"),
          Map.entry(-480L, "America/Los_Angeles"),
          Map.entry(-420L, "America/Denver"),
          Map.entry(-360L, "America/Chicago"),
          Map.entry(-300L, "America/New_York"),
          Map.entry(-240L, "America/Halifax"),
          Map.entry(-210L, "America/St_Johns"),
          Map.entry(0L, "Europe/London"),
          Map.entry(60L, "Europe/Berlin"),
          Map.entry(120L, "Europe/Athens"),
          Map.entry(570L, "Australia/Adelaide"),
          Map.entry(600L, "Australia/Sydney"),
          Map.entry(720L, "Pacific/Auckland"));

  static boolean isOffsetOfZone(long seconds) {
    return seconds % QUARTER_HOUR == 0 && Math.abs(seconds) <= FARTHEST;
  }

  /** Returns whether both sides have local times of one zone. */
  boolean shareOneClock() {
    return isLocal(true) && isLocal(false) && reading.left().sharesZoneWith(reading.right());
  }

  /** Returns mentions that undo this offset of the new times; none if no zone can. */
  List<String> undoing(long seconds) {
    return isOffsetOfZone(seconds)
        ? mentions(sign -> "UTC" + ZoneOffset.ofTotalSeconds((int) (sign * seconds)))
        : List.of();
  }

  /** Returns mentions that are likely to undo this offset and the one that is an hour greater. */
  List<String> undoingWithSummerTime(long seconds) {
    return mentions(
        sign -> WITH_SUMMER_TIME.get(Math.min(sign * seconds, sign * (seconds + HOUR)) / 60));
  }

  /**
   * Returns mentions of a zone for one side. {@code zoneOf} gives that zone for the sign to apply
   * to the offset, which is -1 for the left input and 1 for the right.
   */
  private List<String> mentions(LongFunction<@Nullable String> zoneOf) {
    for (boolean isLeft : new boolean[] {true, false}) {
      String zone = isLocal(isLeft) && isInUtc(isLeft) ? zoneOf.apply(isLeft ? -1 : 1) : null;
      if (zone != null && (reading.form() != Form.LOCAL_TIME || isInUtc(!isLeft))) {
        List<String> mentions = new ArrayList<>(List.of(Setting.TIME_ZONE.on(side(isLeft), zone)));
        if (!reading.form().isOrdinal() && !reading.hasMargin()) {
          // A margin has two texts compared as times, whatever else their columns hold.
          mentions.add(Setting.WITHIN.to(counts.name() + "=0s"));
        }
        return mentions;
      }
    }
    return List.of();
  }

  private static String side(boolean isLeft) {
    return isLeft ? "left" : "right";
  }

  private Operand operand(boolean isLeft) {
    return isLeft ? reading.left() : reading.right();
  }

  private boolean isInUtc(boolean isLeft) {
    return operand(isLeft).zone().normalized().equals(ZoneOffset.UTC);
  }

  /** Returns whether a side has times without a zone. Of text, the examples must tell. */
  private boolean isLocal(boolean isLeft) {
    Operand operand = operand(isLeft);
    if (!operand.isUntyped()) {
      return operand.type().isPointInTime() && !operand.type().utc();
    }
    Times times = operand.times();
    return (reading.form() == Form.INSTANT || !reading.form().isOrdinal())
        && counts.examples().stream()
            .map(example -> (isLeft ? example.before() : example.after()).text())
            .filter(Objects::nonNull)
            .noneMatch(text -> times.isInstant(text.strip()));
  }
}
