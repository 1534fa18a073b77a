package dev.tagjoin.internal.key;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/** Times as exact decimals, which is how keys and tolerances hold them. */
public final class Seconds {
  private Seconds() {}

  public static BigDecimal of(Duration span) {
    return BigDecimal.valueOf(span.getSeconds()).add(BigDecimal.valueOf(span.getNano(), 9));
  }

  public static BigDecimal since1970(Instant time) {
    return of(Duration.ofSeconds(time.getEpochSecond(), time.getNano()));
  }
}
