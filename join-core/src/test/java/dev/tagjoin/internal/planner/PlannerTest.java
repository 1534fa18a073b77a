package dev.tagjoin.internal.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import com.google.common.primitives.ImmutableLongArray;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.connector.scan.TableListing;
import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.join.Search;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.Specs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the planner makes of samples, without any file. */
class PlannerTest {
  private static final Machine CLUSTER = new Machine(0, 2L << 30, 0);
  private static final PlanningContext WITH_CLIENT =
      new PlanningContext(true, true, false, false, 0, Guesses.ALL);
  private static final JoinSpec INNER = Specs.join(JoinType.INNER, Search.Among.ALL);
  private static final long LARGE = 1_000_000_000;
  private static final int SEEN = 10_000;

  private static ByteKey key(Object text) {
    return new ByteKey(Specs.bytes(text));
  }

  /** Rows of 100 bytes, whose sample shows these keys. */
  private static Sample sample(long rows, IntFunction<Object> keys) {
    Map<ByteKey, Integer> seen = new HashMap<>();
    IntStream.range(0, SEEN).forEach(row -> seen.merge(key(keys.apply(row)), 1, Integer::sum));
    return new Sample(
        rows * 100, rows, new Sample.RowSize(100, 100, 100), seen, SEEN, Map.of(), false);
  }

  private static Sample distinct(long rows) {
    return sample(rows, row -> row);
  }

  private static Sample halfHot() {
    return sample(LARGE, row -> row % 2 == 0 ? "hot" : row);
  }

  /** One key's rows, which start at 0, 1, 2 and so on. */
  private static Sample spans(long length) {
    return new Sample(
        LARGE * 100,
        LARGE,
        new Sample.RowSize(100, 100, 100),
        Map.of(key("k"), SEEN),
        SEEN,
        Map.of(
            key("k"),
            LongStream.range(0, SEEN)
                .mapToObj(start -> new Sample.Span(start, start + length))
                .toList()),
        length > 0);
  }

  private static Planner planner(
      JoinSpec join, Tuning tuning, PlanningContext context, Sample... samples) {
    List<Request.Input> inputs =
        Stream.of("left", "right")
            .map(
                name ->
                    new Request.Input(
                        name, List.of(), List.of(), new TableListing(List.of(), List.of(), null)))
            .toList();
    return new Planner(
        new Request.Step(join, inputs, List.of(), tuning, List.of()),
        CLUSTER,
        List.of(samples),
        context);
  }

  private static Exchange plan(JoinSpec join, Sample... samples) {
    return planner(join, Specs.AUTO, WITH_CLIENT, samples).decide().exchange();
  }

  @Test
  void aSmallSideIsHeldWhicheverItIs() {
    assertThat(plan(INNER, distinct(LARGE), distinct(SEEN)))
        .extracting(Exchange::strategy, Exchange::probeSource)
        .containsExactly(Strategy.BROADCAST, 0);
    assertThat(plan(INNER, distinct(SEEN), distinct(LARGE)))
        .extracting(Exchange::strategy, Exchange::probeSource)
        .containsExactly(Strategy.BROADCAST, 1);
  }

  @Test
  void twoLargeSidesAreShuffledInBucketsThatFit() {
    Exchange plan = plan(INNER, distinct(LARGE), distinct(LARGE / 2));

    assertThat(plan.strategy()).isEqualTo(Strategy.PACKED);
    assertThat(plan.hotKeys().spreads()).isEmpty();
    assertThat(plan.sizes().buckets() % plan.sizes().reducers()).isZero();
    assertThat(distinct(LARGE / 2).buildBytes() / plan.sizes().buckets())
        .isLessThan(plan.sizes().memory());
  }

  @Test
  void theSideThatIsChosenFromIsHeldEvenIfItIsLarger() {
    assertThat(
            plan(Specs.join(JoinType.LEFT, Search.Among.FIRST), distinct(SEEN), distinct(LARGE))
                .arrival())
        .containsExactly(1, 0);
  }

  @Test
  void aCheckOfTheStreamedKeysNeedsAShuffle() {
    JoinSpec join = Specs.unique(INNER, 0);

    assertThat(plan(join, distinct(LARGE), distinct(SEEN)).strategy()).isEqualTo(Strategy.PACKED);
    assertThatThrownBy(
            () ->
                planner(
                        Specs.unique(join, 1),
                        Specs.AUTO.with(Strategy.BROADCAST),
                        WITH_CLIENT,
                        distinct(LARGE),
                        distinct(SEEN))
                    .decide())
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("are unique");
  }

  @Test
  void heldRowsWithoutAPartnerNeedAClientThatCanWriteThem() {
    PlanningContext noLateRows = new PlanningContext(true, false, false, false, 0, Guesses.ALL);
    Function<JoinType, Strategy> strategy =
        type ->
            planner(
                    Specs.join(type, Search.Among.ALL),
                    Specs.AUTO,
                    noLateRows,
                    distinct(LARGE),
                    distinct(SEEN))
                .decide()
                .strategy();

    assertThat(Stream.of(JoinType.LEFT, JoinType.RIGHT, JoinType.FULL).map(strategy))
        .containsExactly(Strategy.BROADCAST, Strategy.PACKED, Strategy.PACKED);
  }

  @Test
  void aLookupThatTurnsOutTooLargeBecomesAShuffle() {
    Planner planner = planner(INNER, Specs.AUTO, WITH_CLIENT, distinct(LARGE), distinct(SEEN));

    planner.ruleOutBroadcast();

    assertThat(planner.decide().strategy()).isEqualTo(Strategy.PACKED);
  }

  @Test
  void aBloomFilterIsBuiltOnlyIfFewKeysMatch() {
    Sample build = distinct(5_000_000);

    assertThat(plan(INNER, sample(LARGE, row -> "other" + row), build).filterWords()).isPositive();
    assertThat(plan(INNER, distinct(LARGE), build).filterWords()).isZero();
    assertThat(
            plan(Specs.unique(INNER, 0), sample(LARGE, row -> "other" + row), build).filterWords())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aHotKeyIsDealtFromTheSideThatHasItsRows(int side) {
    Exchange plan =
        side == 0
            ? plan(INNER, halfHot(), distinct(LARGE))
            : plan(INNER, distinct(LARGE), halfHot());

    assertThat(plan.hotKeys().spreads())
        .extracting(HotKeys.Spread::shown, HotKeys.Spread::dealtSource, HotKeys.Spread::shards)
        .containsExactly(tuple("hot", side, plan.sizes().reducers()));
  }

  @Test
  void aSideThatMustBeUniqueIsNeverDealt() {
    assertThat(plan(Specs.unique(INNER, 0), halfHot(), distinct(LARGE)).hotKeys().spreads())
        .extracting(HotKeys.Spread::dealtSource)
        .doesNotContain(0);
  }

  @Test
  void theSideThatIsChosenFromIsNeverDealt() {
    JoinSpec first = Specs.join(JoinType.LEFT, Search.Among.FIRST);

    assertThat(plan(first, distinct(LARGE), halfHot()).hotKeys().spreads())
        .extracting(HotKeys.Spread::dealtSource)
        .doesNotContain(1);
  }

  @Test
  void copiedRowsNeedAClientThatSettlesThem() {
    JoinSpec overlaps = Specs.join(JoinType.FULL, Search.Among.OVERLAPPING);
    PlanningContext noClient = new PlanningContext(false, true, false, false, 0, Guesses.ALL);

    assertThat(new Obstacles(overlaps, WITH_CLIENT).toSpreading()).isNull();
    assertThat(new Obstacles(overlaps, noClient).toSpreading()).contains("copied rows");
    assertThat(new Obstacles(INNER, noClient).toSpreading()).isNull();
  }

  @Test
  void noFilterIsBuiltFromRowsThatTheJobItselfMakes() {
    Obstacles inJob =
        new Obstacles(INNER, new PlanningContext(true, true, true, false, 0, Guesses.ALL));

    assertThat(inJob.toPruning(0)).isNull();
    assertThat(inJob.toPruning(1)).contains("result so far");
  }

  @Test
  void pointsAreCutIntoEvenRanges() {
    HotKeys.Spread spread =
        Iterables.getOnlyElement(
            plan(
                    Specs.join(JoinType.INNER, new Search.AsOf(Direction.BACKWARD, null, false)),
                    spans(0),
                    spans(0))
                .hotKeys()
                .spreads());

    assertThat(spread.shards()).isGreaterThan(100).isEqualTo(spread.cuts().length() + 1);
    for (int cut = 0; cut < spread.cuts().length(); cut++) {
      assertThat(spread.cuts().get(cut)).isCloseTo((cut + 1L) * SEEN / spread.shards(), within(2L));
    }
  }

  @Test
  void longIntervalsGetFewerCutsThanShortOnes() {
    LongFunction<RangeCutter> cutter =
        length -> new RangeCutter(List.of(spans(0), spans(length)), key("k"));

    assertThat(cutter.apply(10).cut(64, 2.0 * LARGE).length()).isEqualTo(63);
    ImmutableLongArray cuts = cutter.apply(SEEN).cut(64, 2.0 * LARGE);
    assertThat(cuts.length()).isBetween(1, 5);
    // Each cut copies every interval that starts before it.
    assertThat(cuts.stream().sum() * (LARGE / SEEN)).isLessThanOrEqualTo(2 * LARGE);
  }
}
