package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.testing.Event;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Oracle;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins and cogroups of three and four sources against DuckDB, on seeded rows. */
class ManySourcesTest extends InWorkspace {
  static LongStream seeds() {
    return LongStream.range(0, 16).map(seed -> seed + 1000 * Long.getLong("seed", 1));
  }

  static Stream<Arguments> seedsWithAndWithoutALookup() {
    return seeds()
        .boxed()
        .flatMap(seed -> Stream.of(Arguments.of(seed, false), Arguments.of(seed, true)));
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "PACKED"})
  void aLaterStepMeetsTheRowsThatLackAnOptionalSourceWhichStreams(Strategy later) {
    // So many keys would let the client end the lookups in two shares.
    int count = 70_000;
    String all =
        IntStream.range(0, count).mapToObj(key -> key + "\n").collect(Collectors.joining());
    Source<String> first = keys("first", all);
    Source<String> second = keys("second", all);
    Source<String> extra = keys("extra", "1\n");
    Source<String> last = keys("last", all);
    Path out = work.fresh();

    Join.inner(first, second)
        .optional(extra)
        .primary(first, second)
        .strategy(Strategy.BROADCAST)
        .then(
            JoinType.FULL,
            last,
            KeyExtractor.ofInt(row -> count - 1 - Integer.parseInt(row.get(first))))
        .strategy(later)
        .select(row -> row.find(first).orElse("") + "," + row.find(last).orElse(""))
        .writeTo(Sink.lines(out))
        .run();

    assertThat(Workspace.lines(out, 0).stream().sorted().toList())
        .isEqualTo(
            IntStream.range(0, count)
                .mapToObj(key -> key + "," + (count - 1 - key))
                .sorted()
                .toList());
  }

  // Only the client can tell which held combinations no streamed row has met, and write those.
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLookupKeepsTheRowsThatLackAnOptionalSourceWhichStreams(boolean toOwnFormat) {
    Source<String> first = keys("first", "1\n2\n3\n");
    Source<String> second = keys("second", "1\n2\n");
    Source<String> extra = keys("extra", "1\n" + "9\n".repeat(1000));
    Path out = work.fresh();

    JoinReport report =
        Join.inner(first, second)
            .optional(extra)
            .primary(first, second)
            .select(row -> row.get(first) + "," + row.find(extra).isPresent())
            .writeTo(
                toOwnFormat
                    ? Sink.<String, NullWritable>format(out, TextOutputFormat::new)
                        .<String>from(line -> Map.entry(line, NullWritable.get()))
                    : Sink.lines(out))
            .run();

    assertThat(Workspace.lines(out, 0)).containsExactlyInAnyOrder("1,true", "2,false");
    assertThat(report.plan().strategy() == Strategy.BROADCAST).isEqualTo(!toOwnFormat);
  }

  private Source<String> keys(String name, String lines) {
    return Source.lines(name, work.file(lines), line -> line)
        .key(KeyExtractor.ofInt(Integer::parseInt));
  }

  @ParameterizedTest
  @MethodSource("seedsWithAndWithoutALookup")
  void joinsRequiredAndOptionalSourcesInAnyOrder(long seed, boolean looksUp) throws SQLException {
    Random random = new Random(Words.mix(seed));
    List<List<Event>> tables = tables(random, 3 + random.nextInt(2));
    List<Source<Event>> sources = sources(tables);
    JoinType type =
        List.of(JoinType.INNER, JoinType.LEFT, JoinType.RIGHT, JoinType.FULL)
            .get((int) (seed / 2 % 4));
    List<Boolean> required =
        new ArrayList<>(
            List.of(
                type == JoinType.INNER || type == JoinType.LEFT,
                type == JoinType.INNER || type == JoinType.RIGHT));
    Join join = Join.of(type, sources.get(0), sources.get(1));
    for (Source<Event> more : sources.subList(2, sources.size())) {
      required.add(random.nextInt(3) == 0);
      join = Iterables.getLast(required) ? join.require(more) : join.optional(more);
    }
    List<Source<Event>> arrival = new ArrayList<>(sources);
    Collections.shuffle(arrival, random);
    join.primary(arrival.toArray(Source<?>[]::new));
    if (looksUp) {
      join.strategy(Strategy.BROADCAST);
    } else {
      Results.strained(join, random)
          .strategy(seed % 2 == 0 ? Strategy.SORTED : Strategy.PACKED)
          .reducers(2 + random.nextInt(4))
          .hotKey(Event.HOT_KEY)
          .hotKey(random.nextInt(9))
          .bloom(random.nextInt(4) == 0 ? Bloom.ON : Bloom.OFF);
    }

    Results.Done done = Results.of(join, Event.ids(sources));

    StringJoiner ids = new StringJoiner(", ");
    StringBuilder from = new StringBuilder(" FROM a");
    StringBuilder where = new StringBuilder(" WHERE true");
    for (int i = 0; i < sources.size(); i++) {
      String name = sources.get(i).name();
      ids.add(name + ".id");
      from.append(i == 0 ? "" : " FULL JOIN " + name + " USING (k)");
      where.append(required.get(i) ? " AND " + name + ".id IS NOT NULL" : "");
      JoinReport.Input counts = done.report().inputs().get(name);
      assertThat(counts.nullKey() + counts.matched() + counts.unmatched())
          .isEqualTo(counts.read())
          .isEqualTo(tables.get(i).size());
    }
    try (Oracle oracle = new Oracle(tables)) {
      assertThat(done.lines()).isEqualTo(oracle.rows("SELECT " + ids + from + where));
    }
    assertThat(done.report().plan().arrivalOrder())
        .isEqualTo(arrival.stream().map(Source::name).toList());
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void cogroupsSortedRowsAndWalksHeldOnesAgain(long seed) throws SQLException {
    Random random = new Random(Words.mix(seed));
    List<List<Event>> tables = tables(random, 3);
    List<Source<Event>> sources = sources(tables);
    sources.get(0).sortedBy(KeyExtractor.ofInt(Event::time));
    sources.get(1).sortedBy(KeyExtractor.<Event>ofInt(Event::time).descending());
    sources.get(2).sortedBy(KeyExtractor.ofInt(Event::id));
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    Results.strained(Join.cogroup(sources.get(0), sources.get(1), sources.get(2)), random)
        .nullsMatch()
        .reducers(3)
        .writeTo(
            Sink.lines(out),
            (rows, lines) ->
                lines.accept(
                    Objects.toString(rows.key().get(0), "")
                        + Stream.of(0, 1, 0, 2)
                            .map(
                                source ->
                                    ","
                                        + com.google.common.collect.Streams.stream(
                                                rows.get(sources.get(source)))
                                            .map(event -> "" + event.id())
                                            .collect(Collectors.joining(" ")))
                            .collect(Collectors.joining())))
        .run();

    String ids =
        "(SELECT string_agg(id, ' ' ORDER BY %s id) FROM %s WHERE k IS NOT DISTINCT FROM keys.k)";
    try (Oracle oracle = new Oracle(tables)) {
      assertThat(out.toString(UTF_8).lines().sorted().toList())
          .isEqualTo(
              oracle.rows(
                  "SELECT k, "
                      + String.join(
                          ", ",
                          ids.formatted("t NULLS FIRST,", "a"),
                          ids.formatted("t DESC NULLS LAST,", "b"),
                          ids.formatted("t NULLS FIRST,", "a"),
                          ids.formatted("", "c"))
                      + " FROM (SELECT k FROM a UNION SELECT k FROM b UNION SELECT k FROM c) keys"));
    }
  }

  @Test
  void refusesASecondWalkOverTheStreamedSource() {
    List<Source<Event>> sources =
        sources(List.of(List.of(new Event(1, 1, 1)), List.of(new Event(2, 1, 1))));
    Cogroup twice =
        Join.cogroup(sources.get(0), sources.get(1))
            .writeTo(
                Sink.lines(work.fresh()),
                (rows, out) -> {
                  rows.get(sources.get(1)).forEach(out::accept);
                  rows.get(sources.get(1)).forEach(out::accept);
                });

    assertThatThrownBy(twice::run)
        .isInstanceOf(JoinException.class)
        .hasMessageContaining("only once");
  }

  // Few rows, because the hot key's rows multiply.
  private static List<List<Event>> tables(Random random, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Event.random(random, 1000 * i).stream().limit(count == 3 ? 50 : 24).toList())
        .toList();
  }

  private List<Source<Event>> sources(List<List<Event>> tables) {
    return IntStream.range(0, tables.size())
        .mapToObj(i -> Event.source(String.valueOf((char) ('a' + i)), tables.get(i), work))
        .toList();
  }
}
