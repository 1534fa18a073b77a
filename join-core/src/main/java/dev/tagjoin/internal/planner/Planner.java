package dev.tagjoin.internal.planner;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.hash.BloomFilter;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.InvalidJoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses strategy, primary side, sizes, pruning and spreading, and says why. */
public final class Planner {

  private static final long MAX_BUILD_ROW_COUNTS = 1 << 28;

  private static final double MANY_PAIRS = 1e9;
  // A lookup above this size loses to stored buckets, and in a match to a shuffle, since both use
  // all cores.
  private static final long SMALL_LOOKUP = 16 << 20;

  private final JoinSpec join;
  private final Needs needs;
  private final Tuning tuning;
  private final Machine machine;
  private final List<Sample> samples;
  private final PlanningContext context;
  private final Obstacles obstacles;
  private final Sizing sizing;
  private final StoredBuckets buckets;
  private final BloomPlanner bloom;
  private @Nullable String lateBroadcastObstacle;

  Planner(Request.Step step, Machine machine, List<Sample> samples, PlanningContext context) {
    this.join = step.join();
    needs = join.needs();
    // Only a first step has stored inputs, so asking for buckets leaves the others to the planner.
    this.tuning =
        join.link() != null && step.tuning().strategy() == Strategy.BUCKETED
            ? step.tuning().with(Strategy.AUTO)
            : step.tuning();
    this.machine = machine;
    this.samples = samples;
    this.context = context;
    obstacles = new Obstacles(join, context);
    sizing = new Sizing(machine, tuning, samples);
    buckets = new StoredBuckets(step, context.guesses());
    bloom = new BloomPlanner(join, tuning.pruning(), obstacles, samples, machine);
    KeyTypes.check(join, samples);
  }

  JoinSpec join() {
    return join;
  }

  List<Sample> samples() {
    return samples;
  }

  StoredBuckets buckets() {
    return buckets;
  }

  /** Returns the bytes that the step's build side may take as a lookup. */
  long lookupMemory() {
    return sizing.lookupMemory(context.besideShuffle()) - context.lookupBytes();
  }

  /** Returns whether tasks get a lookup through a file. */
  boolean shipsLookup() {
    return !machine.isEmbedded();
  }

  /** Returns whether the job's lookups are few enough for it to shuffle as well. */
  boolean leavesRoomForShuffle() {
    return context.lookupBytes() <= sizing.lookupMemory(true);
  }

  /** Returns whether the step would run as a lookup. */
  boolean looksUp() {
    return (tuning.strategy() == Strategy.AUTO || tuning.strategy() == Strategy.BROADCAST)
        && reasonNotToBroadcast(arrival()) == null;
  }

  /** Takes note that the build sources did not fit. */
  void ruleOutBroadcast() {
    lateBroadcastObstacle =
        Message.of(
            "the held rows turned out to need more than %s (%s)",
            Display.size(Math.max(0, lookupMemory())),
            sizing.isBoundByClient() ? "a fifth of the client's heap" : Setting.MEMORY);
  }

  /** Decides again, by what the filter that was built makes of the sample. */
  Decision decideWith(BloomFilter filter) {
    List<Integer> arrival = arrival();
    bloom.tryOut(filter, arrival.get(arrival.size() - 1));
    return decide();
  }

  public Decision decide() {
    List<String> reasons = new ArrayList<>();
    List<Integer> arrival = arrival();
    Strategy strategy = strategy(arrival, reasons);
    if (strategy != Strategy.BUCKETED && buckets.areOfInterest()) {
      reasons.add(
          Message.of(
              "Buckets: not used, because %s.",
              requireNonNullElse(
                  reasonNotToUseBuckets(), "a small lookup needs no shuffle either")));
    }
    int probeSource = arrival.get(arrival.size() - 1);
    boolean holdsAll = !needs.hasProbeSide() || join.hasUniqueKeys(probeSource);
    List<Sample> shuffled = bloom.shuffled(probeSource);
    Sizes sizes =
        strategy == Strategy.BROADCAST
            ? sizing.ofBroadcast(probeSource)
            : new Sizing(machine, tuning, shuffled)
                .sizes(
                    strategy,
                    buildBytes(arrival) + (holdsAll ? shuffled.get(probeSource).buildBytes() : 0));
    reasons.add(
        arrival.size() == 1
            ? "Primary: none; " + describe(probeSource) + " streams."
            : "Primary: "
                + arrival.subList(0, arrival.size() - 1).stream()
                    .map(this::describe)
                    .collect(Collectors.joining(" and "))
                + (needs.arrival() != null
                    ? needs.arrival().purpose()
                    : tuning.primary().isEmpty() ? "" : ", as asked")
                + "; "
                + describe(probeSource)
                + " streams.");
    reasons.add(
        Message.of(
            "Sizes: splits of %s%s%s, %s for held rows in a task.",
            Display.size(sizes.splitSize()),
            sizes.reducers() == 0 ? "" : ", " + Display.count(sizes.reducers(), "reducer"),
            strategy == Strategy.PACKED ? ", " + Display.count(sizes.buckets(), "bucket") : "",
            Display.size(sizes.memory())));
    boolean shuffles = Exchange.shuffles(strategy);
    int filterWords = shuffles ? bloom.words(arrival, reasons) : 0;
    HotKeys hotKeys = shuffles ? hotKeys(sizes, probeSource, reasons) : HotKeys.NONE;
    return new Decision(
        new Exchange(strategy, arrival, needs.hasProbeSide(), sizes, hotKeys, filterWords),
        join.sources().stream().map(SourceSpec::name).toList(),
        reasons.stream().map(join.checks()::spell).toList(),
        Stream.concat(Stream.ofNullable(tooManyPairs()), buckets.warnings()).toList());
  }

  private @Nullable String tooManyPairs() {
    if (needs.spreading() instanceof Spreading.Dealt dealt && dealt.axis() != null) {
      return dealt.axis().testsPairs() ? tooManyOverlaps() : null;
    }
    if (needs.rowOrder() != Needs.RowOrder.ANY) {
      return null;
    }
    // A key that was seen once on each side says nothing of its size.
    double pairs =
        samples.get(0).keys().entrySet().stream()
            .filter(key -> key.getValue() > 1)
            .mapToDouble(
                key -> samples.get(0).rowsOf(key.getKey()) * samples.get(1).rowsOf(key.getKey()))
            .sum();
    return pairs < MANY_PAIRS
        ? null
        : join.checks()
            .spell(
                Message.of(
                    "The condition is tried on about %d billion pairs of rows. If it compares"
                        + " with a range, an interval join finds the partners directly: %s or %s.",
                    Math.round(pairs / MANY_PAIRS), Setting.BETWEEN, Setting.OVERLAPS));
  }

  private @Nullable String tooManyOverlaps() {
    double pairs =
        samples.get(0).keys().entrySet().stream()
            .filter(key -> key.getValue() > 1)
            .mapToDouble(key -> new RangeCutter(samples, key.getKey()).leastPairs())
            .sum();
    return pairs < MANY_PAIRS
        ? null
        : join.checks()
            .spell(
                Message.of(
                    "The conditions leave about %d billion pairs of rows to try. A key (%s) or a"
                        + " short distance (%s) would leave fewer.",
                    Math.round(pairs / MANY_PAIRS), Setting.ON, Setting.NEAR));
  }

  private String describe(int source) {
    return Message.of(
            "%s (%s, about ",
            join.sources().get(source).name(), Display.size(samples.get(source).storedBytes()))
        + Display.count(samples.get(source).rows(), "row")
        + ")";
  }

  private List<Integer> arrival() {
    if (needs.arrival() == null
        && context.leftInJob()
        && tuning.primary().isEmpty()
        && reasonNotToBroadcast(List.of(1, 0)) == null) {
      return List.of(1, 0);
    }
    boolean broadcasts = tuning.strategy() == Strategy.BROADCAST;
    return BuildSideRule.arrival(
        join,
        tuning.primary(),
        samples,
        source -> broadcasts && obstacles.toBroadcast(source) == null);
  }

  private long buildBytes(List<Integer> arrival) {
    return arrival.stream()
        .limit(arrival.size() - 1L)
        .mapToLong(
            source ->
                samples.get(source).buildBytes()
                    + (needs.isPairwise() ? samples.get(source).rows() * Ranking.ROW_BYTES : 0))
        .sum();
  }

  private @Nullable String reasonNotToBroadcast(List<Integer> arrival) {
    String obstacle =
        lateBroadcastObstacle != null
            ? lateBroadcastObstacle
            : obstacles.toBroadcast(arrival.get(arrival.size() - 1));
    if (obstacle != null || tuning.strategy() == Strategy.BROADCAST) {
      return obstacle;
    }
    if (join.hasMixedInput()) {
      return "the client would read the shared files a second time";
    }
    if (lookupBytes(arrival) > lookupMemory()) {
      return Message.of(
          "the held rows take about %s, more than %s",
          Display.size(lookupBytes(arrival)), Display.size(Math.max(0, lookupMemory())));
    }
    if (needs.rowOrder() == Needs.RowOrder.NUMBERED && lookupBytes(arrival) > SMALL_LOOKUP) {
      return "the client would pair all rows alone";
    }
    if (buildRowCounts(arrival) > MAX_BUILD_ROW_COUNTS) {
      return "too many mappers would each send the client a count for every held row";
    }
    if (reasonNotToUseBuckets() == null && lookupBytes(arrival) > SMALL_LOOKUP) {
      return buckets.description();
    }
    return obstacles.wishForShuffle(tuning, machine);
  }

  private @Nullable String reasonNotToUseBuckets() {
    return obstacles.toHashing() != null
        ? obstacles.toHashing()
        : buckets.reasonAgainst(tuning.strategy(), obstacles.wishForShuffle(tuning, machine));
  }

  private long lookupBytes(List<Integer> arrival) {
    return arrival.stream()
        .limit(arrival.size() - (needs.hasProbeSide() ? 1L : 0L))
        .mapToLong(source -> samples.get(source).lookupBytes(join))
        .sum();
  }

  private Strategy strategy(List<Integer> arrival, List<String> reasons) {
    String noBroadcast = reasonNotToBroadcast(arrival);
    Strategy asked = tuning.strategy();
    if (asked != Strategy.AUTO) {
      String obstacle =
          switch (asked) {
            case BROADCAST -> noBroadcast;
            case PACKED -> obstacles.toHashing();
            case BUCKETED -> reasonNotToUseBuckets();
            default -> null;
          };
      if (obstacle != null) {
        throw Arguments.invalid(
            "%s cannot run this join: %s.\nUse %s.",
            Setting.STRATEGY.to(Display.name(asked)), obstacle, Setting.STRATEGY.to("auto"));
      }
      reasons.add("Strategy: " + Display.name(asked) + ", as asked.");
      return asked;
    }
    if (obstacles.toHashing() != null) {
      reasons.add("Strategy: sorted, because " + obstacles.toHashing() + ".");
      return Strategy.SORTED;
    }
    if (noBroadcast != null && reasonNotToUseBuckets() == null) {
      reasons.add("Strategy: bucketed, with no shuffle, because " + buckets.description() + ".");
      return Strategy.BUCKETED;
    }
    reasons.add(
        noBroadcast == null
            ? "Strategy: broadcast, because the held rows take only about "
                + Display.size(lookupBytes(arrival))
                + "."
            : "Strategy: packed, and not broadcast, because " + noBroadcast + ".");
    return noBroadcast == null ? Strategy.BROADCAST : Strategy.PACKED;
  }

  private double buildRowCounts(List<Integer> arrival) {
    int probeSource = arrival.get(arrival.size() - 1);
    double mappers =
        samples.get(probeSource).storedBytes()
            / (double) sizing.ofBroadcast(probeSource).splitSize();
    return mappers
        * arrival.stream()
            .limit(arrival.size() - 1L)
            .mapToLong(source -> samples.get(source).rows())
            .sum();
  }

  private HotKeys hotKeys(Sizes sizes, int probeSource, List<String> reasons) {
    int reducers = sizes.reducers();
    String against = obstacles.toSpreading();
    if (against != null && !tuning.hotKeys().isEmpty()) {
      throw new InvalidJoinException(Setting.HOT_KEY + " cannot serve this join: " + against + ".");
    }
    HotKeys found =
        against != null
            ? HotKeys.NONE
            : new SkewFinder(join, obstacles, samples, sizes, probeSource).find(tuning);
    if (found.spreads().isEmpty()) {
      reasons.add(
          Message.of(
              "Skew: no key is spread, because %s.",
              against != null
                  ? against
                  : reducers == 1
                      ? "there is one reducer"
                      : tuning.findHotKeys() ? "the sample shows no hot key" : "it is turned off"));
    } else {
      reasons.add(
          Message.of(
              "Skew: spreads %s.",
              Display.list(
                  found.spreads().stream()
                      .map(
                          spread ->
                              (!join.keyStyle().hasKey()
                                      ? "the rows"
                                      : Display.quoted(spread.shown()))
                                  + " over "
                                  + spread.shards()
                                  + (spread.cuts().isEmpty() ? " reducers" : " ranges of values"))
                      .toList())));
    }
    return found;
  }
}
