package dev.tagjoin.internal.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.exchange.shuffle.KeyJoin;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.operator.io.ForwardingWriter;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.join.JoinOperator;
import dev.tagjoin.internal.operator.join.Search;
import dev.tagjoin.internal.operator.join.Yield;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.internal.storage.Spills;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.VectorBuilder;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.testing.Specs;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The matchers without a job, against nested loops. */
class MatcherTest {
  @TempDir private File folder;
  private final List<String> written = new ArrayList<>();
  private BigDecimal origin = BigDecimal.ZERO;

  /** A left row is a point, and a right one ends at {@code end} if the search is for overlaps. */
  private record Row(int id, int key, int start, int end) {}

  static Stream<Arguments> joins() {
    List<Search> searches =
        new ArrayList<>(
            List.of(
                Search.Among.ALL, Search.Among.OVERLAPPING, Search.Among.FIRST, Search.Among.LAST));
    for (Direction direction : Direction.values()) {
      searches.add(new Search.AsOf(direction, null, false));
      searches.add(new Search.AsOf(direction, BigDecimal.valueOf(4), true));
    }
    return searches.stream()
        .flatMap(
            search -> Arrays.stream(JoinType.values()).map(type -> Arguments.of(type, search)));
  }

  @ParameterizedTest
  @MethodSource("joins")
  void aLookupFindsTheModelsPartners(JoinType type, Search search) throws Exception {
    JoinSpec join = Specs.join(type, search);
    List<List<Row>> sides = sides();
    for (int probeSource = 0; probeSource < (search.choosesOne() ? 1 : 2); probeSource++) {
      PlannedStep step = step(join, probeSource);
      Lookup lookup = new Lookup(step, source -> 0);
      lookup.new Feed(1 - probeSource)
          .add(batch(sides.get(1 - probeSource), 1 - probeSource, search));
      // The client leaves the rows where they are, and a task that reads them packs them.
      lookup.seal(0, 0);
      Path file = new Path(folder.getPath(), "lookup" + probeSource);
      lookup.write(file, new Configuration());
      // Once as the client's threads share it, and once as a cluster's task reads it.
      BuildSide side =
          (probeSource == 1 ? lookup : Lookup.read(step, file, new Configuration())).share();
      MatchOutput matchOutput = matchOutput(join);
      Matcher matcher = join.operator().start(step, matchOutput);
      KeyedBatch probes = batch(sides.get(probeSource), probeSource, search);
      int[] keys = new int[probes.size()];

      side.index().finder().find(probes.keys, keys.length, keys);
      matcher.probe(side, new BatchRows(1).show(probes), 0, keys.length, keys);
      for (int key = 0; key < side.index().keyCount(); key++) {
        matcher.finish(side, key);
      }
      matchOutput.flush();

      check(join, sides, matchOutput);
    }
  }

  @ParameterizedTest
  @MethodSource("joins")
  void alsoWhereValuesDifferOnlyInTheirLastDigits(JoinType type, Search search) throws Exception {
    origin = new BigDecimal("12345678901234567890123456");
    aLookupFindsTheModelsPartners(type, search);
  }

  @ParameterizedTest
  @MethodSource("joins")
  void soDoKeysThatShareTheirMemory(JoinType type, Search search) throws Exception {
    JoinSpec join = Specs.join(type, search);
    assertThat(joinKeyByKey(join, search.choosesOne() ? 0 : 1, 1 << 24)).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aRepeatedKeyFailsAUniqueSource(int source) {
    JoinSpec join = Specs.unique(Specs.join(JoinType.INNER, Search.Among.ALL), source);
    assertThatThrownBy(() -> joinKeyByKey(join, 0, 1 << 24))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContainingAll(join.name(source), "'" + 2 * source + "'");
  }

  @ParameterizedTest
  @MethodSource("joins")
  void soDoesAKeyThatSpills(JoinType type, Search search) throws Exception {
    JoinSpec join = Specs.join(type, search);
    // Rows that are only counted never leave the buffer of their file.
    assertThat(joinKeyByKey(join, 0, 200) > 0)
        .isEqualTo(join.needs().isPairwise() || Yield.of(type) == Yield.COMBINATIONS);
  }

  /** Checks the result, and returns the bytes that were spilled. */
  private long joinKeyByKey(JoinSpec join, int probeSource, long memory) throws Exception {
    List<List<Row>> sides = sides();
    Configuration conf = new Configuration(false);
    conf.set("mapreduce.cluster.local.dir", folder.getPath());
    MatchOutput matchOutput = matchOutput(join);
    try (Spills spills = new Spills(conf, "test")) {
      PlannedStep step = step(join, probeSource);
      KeyJoin keys =
          new KeyJoin(step, join.operator().start(step, matchOutput), matchOutput, spills, memory);
      for (int key = 0; key < 8; key++) {
        keys.start(Specs.bytes(key));
        for (int source : List.of(1 - probeSource, probeSource)) {
          for (Row row : sides.get(source)) {
            if (row.key == key) {
              keys.add(source, shuffled(row, source, join));
            }
          }
        }
        keys.finish();
      }
      keys.flush();
      check(join, sides, matchOutput);
      return spills.bytes();
    }
  }

  private static List<List<Row>> sides() {
    Random random = new Random(7);
    return IntStream.range(0, 2)
        .mapToObj(
            side ->
                IntStream.range(0, 300)
                    .mapToObj(
                        id -> {
                          int start = random.nextInt(-100, 100);
                          return new Row(
                              id,
                              2 * side + random.nextInt(6),
                              start,
                              start + random.nextInt(-1, 6));
                        })
                    .toList())
        .toList();
  }

  private static PlannedStep step(JoinSpec join, int probeSource) {
    return new PlannedStep(
        0,
        join,
        new Exchange(
            Strategy.BROADCAST,
            List.of(1 - probeSource, probeSource),
            true,
            new Sizes(1, 1, 0, 0, 1 << 20, 0, 1 << 30),
            HotKeys.NONE,
            0));
  }

  private MatchOutput matchOutput(JoinSpec join) throws IOException {
    written.clear();
    return new MatchOutput(
        join,
        new Folders(null, null),
        TaskContext.forClient(Job.getInstance(new JobConf(false))),
        () -> {},
        () ->
            new ForwardingWriter(
                batch -> {
                  for (int row = 0; row < batch.size; row++) {
                    written.add(
                        text(batch.columns[0].cell(row, new Slice()))
                            + "-"
                            + text(batch.columns[1].cell(row, new Slice())));
                  }
                },
                () -> {}));
  }

  private static String text(@Nullable Slice row) {
    return row == null ? "" : new String(row.copy(), UTF_8);
  }

  private Slice ordinal(int value) {
    ByteBuilder out = new ByteBuilder();
    Ordinals.put(origin.add(BigDecimal.valueOf(value)), out);
    return out.viewIn(new Slice());
  }

  private KeyedBatch batch(List<Row> rows, int source, Search search) {
    KeyedBatch batch = new KeyedBatch();
    batch.rows = new Batch(1);
    batch.rows.size = rows.size();
    batch.rows.columns[0] = Specs.vector(Lists.transform(rows, Row::id));
    batch.keys = Specs.vector(Lists.transform(rows, Row::key));
    batch.order = search == Search.Among.ALL ? null : ordinals(Lists.transform(rows, Row::start));
    batch.end =
        source == 1 && search == Search.Among.OVERLAPPING
            ? ordinals(Lists.transform(rows, Row::end))
            : null;
    return batch;
  }

  private BytesVector ordinals(List<Integer> values) {
    VectorBuilder vector = new VectorBuilder(Layout.BYTES);
    values.forEach(value -> vector.add(ordinal(value)));
    return (BytesVector) vector.build();
  }

  private Slice shuffled(Row row, int source, JoinSpec join) throws Exception {
    KeyedBatch batch = batch(List.of(row), source, ((JoinOperator) join.operator()).search());
    batch.places = new LongVector(Layout.WHOLE).reserve(1);
    batch.places.values[0] = row.id;
    Slice encoded = new Slice();
    join.rowEncoder(source)
        .encode(new BatchRows(1).show(batch), new int[] {0}, 1, (id, bytes) -> encoded.set(bytes));
    return encoded;
  }

  private void check(JoinSpec join, List<List<Row>> sides, MatchOutput matchOutput) {
    JoinOperator operator = (JoinOperator) join.operator();
    JoinType type = operator.type();
    List<String> expected = new ArrayList<>();
    Set<Row> met = new HashSet<>();
    int matched = 0;
    for (Row left : sides.get(0)) {
      List<Row> partners = partners(left, sides.get(1), operator.search());
      met.addAll(partners);
      matched += partners.isEmpty() ? 0 : 1;
      if (type != JoinType.SEMI && type != JoinType.ANTI) {
        partners.forEach(right -> expected.add(left.id + "-" + right.id));
      }
      if (partners.isEmpty()
          ? Set.of(JoinType.LEFT, JoinType.FULL, JoinType.ANTI).contains(type)
          : type == JoinType.SEMI) {
        expected.add(left.id + "-");
      }
    }
    if (type == JoinType.RIGHT || type == JoinType.FULL) {
      sides.get(1).stream()
          .filter(right -> !met.contains(right))
          .forEach(right -> expected.add("-" + right.id));
    }
    assertThat(written.stream().sorted().toList())
        .isNotEmpty()
        .isEqualTo(expected.stream().sorted().toList());
    assertThat(matchOutput.tally().sources)
        .extracting(rows -> List.of((int) rows.matched, (int) rows.unmatched))
        .containsExactly(List.of(matched, 300 - matched), List.of(met.size(), 300 - met.size()));
  }

  private static List<Row> partners(Row left, List<Row> rights, Search search) {
    Stream<Row> ofKey = rights.stream().filter(right -> right.key == left.key);
    Comparator<Row> order = Comparator.comparingInt(Row::start).thenComparingInt(Row::id);
    if (search instanceof Search.AsOf asOf) {
      List<Row> near =
          ofKey
              .filter(right -> !(asOf.strict() && right.start == left.start))
              .filter(
                  right ->
                      asOf.tolerance() == null
                          || Math.abs(right.start - left.start) <= asOf.tolerance().intValue())
              .toList();
      Stream<Row> before =
          near.stream()
              .filter(right -> asOf.direction() != Direction.FORWARD && right.start <= left.start)
              .max(order)
              .stream();
      Stream<Row> after =
          near.stream()
              .filter(right -> asOf.direction() != Direction.BACKWARD && right.start >= left.start)
              .min(order)
              .stream();
      return Stream.concat(before, after)
          .min(Comparator.comparingInt(right -> Math.abs(right.start - left.start)))
          .stream()
          .toList();
    }
    return switch ((Search.Among) search) {
      case FIRST -> ofKey.min(order).stream().toList();
      case LAST -> ofKey.max(order).stream().toList();
      case OVERLAPPING ->
          ofKey.filter(right -> right.start <= left.start && left.start <= right.end).toList();
      default -> ofKey.toList();
    };
  }
}
