package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What spares reading and parsing gives the same rows. */
class ReadingLessTest extends InWorkspace {
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static final int LINES = 60_000;

  private static int time(String line) {
    return Integer.parseInt(line.split(",", -1)[2]);
  }

  private static String counted(String line) {
    CALLS.incrementAndGet();
    return line;
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "SORTED", "PACKED"})
  void sourcesThatShareAFileAreReadInOnePass(Strategy strategy) {
    Path mixed =
        work.file(
            IntStream.range(0, LINES)
                .mapToObj(n -> n % 3 == 0 ? n / 3 + ",place\n" : n / 6 + ",e," + n + "\n")
                .collect(Collectors.joining()));
    List<Source<String>> sources =
        IntStream.range(0, 2)
            .mapToObj(
                tag ->
                    Source.<String>lines("s" + tag, mixed, line -> line)
                        .taggedBy((line, file) -> counted(line).endsWith("place") ? 1 : 0, tag)
                        .key(KeyExtractor.ofField(',', 0)))
            .toList();
    Join join =
        Join.full(sources.get(0), sources.get(1))
            .strategy(strategy)
            .splitSize(300_000)
            .select(Row::toString)
            .writeTo(Sink.lines(OutputStream.nullOutputStream()));
    CALLS.set(0);
    join.explain(new Configuration());
    int sampled = CALLS.getAndSet(0);

    JoinReport report = join.run();

    assertThat(CALLS.get() - sampled).isEqualTo(LINES);
    assertThat(report.inputs().values())
        .map(input -> List.of(input.matched(), input.unmatched()))
        .containsExactly(List.of(40_000L, 0L), List.of(10_000L, 10_000L));
    assertThat(report.outputRows()).isEqualTo(50_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
  void aMixedFileGivesTheRowsOfSeparateOnes(int seed) {
    Random random = new Random(seed);
    List<String> lines =
        IntStream.range(0, 900)
            .mapToObj(
                n ->
                    random.nextInt(3)
                        + ","
                        + (random.nextBoolean() ? 0 : random.nextInt(90))
                        + ","
                        + random.nextInt(500)
                        + ","
                        + n)
            .toList();
    Path mixed = work.file(String.join("\n", lines));
    List<List<String>> results = new ArrayList<>();
    for (boolean shares : List.of(true, false)) {
      List<Source<String>> sources = new ArrayList<>();
      for (int tag = 0; tag < 2; tag++) {
        String prefix = tag + ",";
        Source<String> source = Source.lines("s" + tag, mixed, line -> line);
        sources.add(
            shares
                ? source
                    .taggedBy((line, file) -> line.charAt(0) - '0', tag)
                    .lineKey(KeyExtractor.ofField(',', 1))
                    .reuseRecords()
                : source.filter(line -> line.startsWith(prefix)).key(KeyExtractor.ofField(',', 1)));
      }
      Source<String> left = sources.get(0);
      Source<String> right = sources.get(1);
      KeyExtractor<String> time = KeyExtractor.ofInt(ReadingLessTest::time);
      if (seed % 2 == 0) {
        left.sortedBy(time);
      }
      if (seed % 4 == 0) {
        right.sortedBy(time);
      }
      Join join = Join.full(left, right);
      if (seed % 4 == 0) {
        join.asOf(Direction.NEAREST);
      } else if (seed % 4 == 1) {
        join.between(
            KeyExtractor.ofInt(row -> time(row.get(left))),
            KeyExtractor.ofInt(row -> time(row.get(right))),
            KeyExtractor.ofInt(row -> time(row.get(right)) + 20));
      }
      if (seed % 4 == 2) {
        join.firstMatch();
      } else {
        join.strategy(seed < 8 ? Strategy.PACKED : Strategy.SORTED).hotKey("0");
      }
      join.reducers(3).splitSize(4000).bloom(seed < 4 ? Bloom.ON : Bloom.OFF);
      results.add(Results.of(join, Row::toString).lines());
    }

    assertThat(results.get(0)).isNotEmpty().isEqualTo(results.get(1));
  }

  @Test
  void aLineKeyAndSharedRecordsParseEachLineOnce() {
    Source<String> left =
        Source.lines("left", work.file("1,a\n1,b\n1,c\n2,d\n"), ReadingLessTest::counted)
            .lineKey(KeyExtractor.ofField(',', 0));
    Source<String> right =
        Source.lines("right", work.file("1,x\n"), ReadingLessTest::counted)
            .lineKey(KeyExtractor.ofField(',', 0))
            .reuseRecords();
    CALLS.set(0);

    assertThat(Results.of(Join.inner(left, right), Row::toString).lines()).hasSize(3);
    assertThat(CALLS).hasValue(4);
  }

  @Test
  void eachFilesHeaderIsPassedOverAndHeadsTheUnmatchedLines() {
    work.file("in/a", "\uFEFFnumber\r\n1\r\n2\r\n");
    work.file("in/b", "number\n3");
    work.file("in/c", "number");
    work.file("in/d", "");
    Source<Integer> left =
        Source.<Integer>lines("left", work.path("in"), Integer::valueOf)
            .skipHeader()
            .key(KeyExtractor.ofInt(n -> n));
    Path unmatched = work.fresh();

    Results.Done done =
        Results.of(
            Join.semi(left, Source.of("right", List.of(1, 3)).key(KeyExtractor.ofInt(n -> n)))
                .unmatched(unmatched),
            row -> row.get(left));

    assertThat(done.lines()).containsExactly("1", "3");
    assertThat(Workspace.lines(new Path(unmatched, "left"), 0)).containsExactly("number", "2");
  }
}
