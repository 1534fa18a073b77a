package dev.tagjoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.Join;
import dev.tagjoin.JoinSettings;
import dev.tagjoin.Row;
import dev.tagjoin.Sink;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.TaskFunction;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;

/** Runs typed joins whose output is lines. */
public final class Results {
  private Results() {}

  /** A finished join; the lines are sorted. */
  public record Done(List<String> lines, JoinReport report) {}

  public static Done of(Join join, TaskFunction<Row, ?> select) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JoinReport report = join.<Object>select(select).writeTo(Sink.lines(out)).run();
    return new Done(out.toString(UTF_8).lines().sorted().toList(), report);
  }

  /** Sets a random split size, and mostly a memory budget that forces spills. */
  public static <S extends JoinSettings<S>> S strained(S join, Random random) {
    join.splitSize(600 + random.nextInt(2000));
    return random.nextInt(3) == 0 ? join : join.memory(1L << random.nextInt(13));
  }
}
