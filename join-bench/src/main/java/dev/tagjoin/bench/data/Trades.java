package dev.tagjoin.bench.data;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** 10 M trades and 2 M quotes of 1,000 symbols in one trading day. No two quotes tie. */
final class Trades implements Generator {
  private static final int SYMBOLS = 1000;
  private static final LocalDateTime OPENING = LocalDateTime.of(2026, 1, 5, 9, 30);
  private static final long DAY_MICROSECONDS = TimeUnit.MINUTES.toMicros(390);
  private static final DateTimeFormatter ISO =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);

  @Override
  public List<Relation> relations() {
    return List.of(
        new Relation("trades", "id", "symbol", "traded_at", "price", "size"),
        new Relation("quotes", "ticker", "quoted_at", "bid", "ask"));
  }

  @Override
  public void generate(double scale, List<? extends RowSink> sinks) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    for (int id = 0; id < Generator.scaled(10_000_000, scale); id++) {
      String event = event(random, random.nextLong(DAY_MICROSECONDS));
      sinks.get(0).add(id + "|" + event + "|" + price(random) + "|" + random.nextInt(1, 1000));
    }
    int quotes = Generator.scaled(2_000_000, scale);
    long slot = DAY_MICROSECONDS / quotes;
    for (int quote = 0; quote < quotes; quote++) {
      String event = event(random, quote * slot + random.nextLong(slot));
      sinks.get(1).add(event + "|" + price(random) + "|" + price(random));
    }
  }

  private static String event(SplittableRandom random, long microseconds) {
    return "S"
        + (SYMBOLS + random.nextInt(SYMBOLS))
        + "|"
        + ISO.format(OPENING.plus(microseconds, ChronoUnit.MICROS));
  }

  private static BigDecimal price(SplittableRandom random) {
    return BigDecimal.valueOf(random.nextInt(100, 100_000), 2);
  }
}
