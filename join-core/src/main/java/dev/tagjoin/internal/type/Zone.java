package dev.tagjoin.internal.type;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.key.Seconds;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Moves times between the local clock of a zone and UTC. */
final class Zone {
  // Shrinks the hours that a clock skips to less than a nanosecond.
  private static final int GAP_SCALE = 15;
  private static final long MAX_SECONDS =
      LocalDateTime.MAX.minusYears(1).toEpochSecond(ZoneOffset.UTC);

  private final ZoneRules rules;
  private final boolean utc;

  Zone(ZoneId id) {
    rules = id.getRules();
    utc = id.normalized().equals(ZoneOffset.UTC);
  }

  boolean isUtc() {
    return utc;
  }

  /** Writes the ordinal of a time in {@link Form#INSTANT} or in {@link Form#LOCAL_TIME}. */
  void put(long seconds, int nanos, boolean isInstant, Form form, ByteBuilder out) {
    if (utc || isInstant == (form == Form.INSTANT) || Math.abs(seconds) > MAX_SECONDS) {
      Ordinals.put(seconds, nanos, Ticks.NANO_SCALE, out);
    } else if (isInstant) {
      Ordinals.put(
          seconds + rules.getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds(),
          nanos,
          Ticks.NANO_SCALE,
          out);
    } else {
      putInstant(LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC), out);
    }
  }

  // A time that the clock shows twice is the earlier one. One that it skips is put just before the
  // change: so 02:30 on such a night keeps its order, and equals neither 03:30 nor any instant.
  private void putInstant(LocalDateTime local, ByteBuilder out) {
    ZoneOffsetTransition change = rules.getTransition(local);
    if (change != null && change.isGap()) {
      BigDecimal early = Seconds.of(Duration.between(local, change.getDateTimeAfter()));
      Ordinals.put(
          BigDecimal.valueOf(change.toEpochSecond()).subtract(early.movePointLeft(GAP_SCALE)), out);
    } else {
      Ordinals.put(
          local.toEpochSecond(rules.getOffset(local)),
          local.get(ChronoField.NANO_OF_SECOND),
          Ticks.NANO_SCALE,
          out);
    }
  }
}
