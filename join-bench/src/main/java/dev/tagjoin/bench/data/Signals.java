package dev.tagjoin.bench.data;

import java.nio.file.Path;
import java.util.List;

/** 5 M signals and 5 M echoes at random ticks. On average one echo is within a signal's reach. */
record Signals() implements SqlInputs {
  private static final int REACH = 500;

  static final Query NEAR =
      new Query(
          List.of("id", "sent", "power", "echo_id", "heard", "station"),
          "signals JOIN echoes ON sent::BIGINT BETWEEN heard::BIGINT - %s AND heard::BIGINT + %s"
              .formatted(REACH, REACH),
          "join signals echoes --near sent=heard:" + REACH);

  @Override
  public List<Relation> relations() {
    return List.of(
        new Relation("signals", "id", "sent", "power"),
        new Relation("echoes", "echo_id", "heard", "station"));
  }

  @Override
  public List<String> queries(double scale, Path dataFolder) {
    int rows = Generator.scaled(5_000_000, scale);
    long ticks = rows * (2L * REACH + 1);
    return List.of(
        """
        SELECT i, (seeded(i, 'sent') %% %s)::BIGINT, (seeded(i, 'power') %% 1000)::INTEGER
        FROM range(%s) t(i)\
        """
            .formatted(ticks, rows),
        """
        SELECT i, (seeded(i, 'heard') %% %s)::BIGINT, 'station ' || seeded(i, 'station') %% 50
        FROM range(%s) t(i)\
        """
            .formatted(ticks, rows));
  }
}
