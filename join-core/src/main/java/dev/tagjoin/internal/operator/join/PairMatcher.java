package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Counts;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SortedProbes;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.tally.MatchStats;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.result.CheckFailedException;
import java.io.IOException;

/**
 * Matches single rows, where those of one key can differ in having a partner. {@link Candidates}
 * propose the pairs.
 */
final class PairMatcher extends Matcher {
  // A semi or anti join counts partners only for the report. It gives that up once a row has more
  // than these.
  private static final int MOST_COUNTED_PARTNERS = 100;

  private final JoinOperator operator;
  private final Needs.RowOrder rowOrder;
  private final boolean choosesOne;
  private final long memory;
  private final DeferredMatches deferred;

  /** Tells for each source whether a row of it with two partners fails the join. */
  private final boolean[] expectsOnePartner = new boolean[2];

  private final Candidates search;
  private final int buildSource;
  private final boolean combines;
  private final boolean needsAllPartners;
  private final MatchStats stats;
  private final boolean spreads;

  /** Says whether a row's one candidate is its partner, with no tie to look for. */
  private final boolean takesSingles;

  /** Says whether every candidate is written as a pair, and no row's partners are limited. */
  private final boolean takesAll;

  /** Has the slot of one partner for each probe row of a batch, or a negative number. */
  private final int[] singles = new int[Batch.MAX_ROWS];

  private final int[] pairedSlots = new int[Batch.MAX_ROWS];
  private final int[] pairedRows = new int[Batch.MAX_ROWS];
  private final SortedProbes sorted = new SortedProbes();

  PairMatcher(JoinOperator operator, PlannedStep step, MatchOutput output) {
    super(step, output, operator.keptAlone());
    this.operator = operator;
    rowOrder = join.needs().rowOrder();
    choosesOne = operator.search().choosesOne();
    memory = step.exchange().sizes().memory();
    deferred = output.closeLater(new DeferredMatches(join, output.folders(), output.context()));
    // Along an axis, that is what it means for the other source to be unique, whose keys may
    // repeat.
    for (int source = 0; source < 2; source++) {
      expectsOnePartner[source] =
          operator.search().hasAxis() && join.sources().get(1 - source).mustBeUnique();
    }

    buildSource = 1 - probeSource;
    combines = operator.yields() == Yield.COMBINATIONS;
    needsAllPartners = combines || expectsOnePartner[0] || expectsOnePartner[1];
    stats = output.tally().matches;
    spreads = !hotKeys.spreads().isEmpty();
    takesSingles = !(choosesOne && expectsOnePartner[0]);
    takesAll = combines && !choosesOne && !expectsOnePartner[probeSource];
    Candidates untested = Candidates.of(operator.search(), buildSource, stats);
    search =
        operator.condition() == null
            ? untested
            : new TestedCandidates(
                untested, operator.condition(), output, buildSource, combines && !choosesOne);
  }

  @Override
  public void probe(BuildSide side, RowStore rows, int first, int count, int[] keys)
      throws IOException, InterruptedException {
    output.tick(count);
    matches.use(buildSource, side.store(buildSource));
    matches.use(probeSource, rows);
    Pairing pairing = side.pairing(rowOrder, buildSource);
    search.prepare(side, pairing, rows, first, count, keys);
    boolean areOwn = !spreads || areSole(rows, first, count);
    if (areOwn && takesSingles && search.findSingles(count, keys, singles)) {
      takeSingles(side, pairing, rows, first, count, keys);
      return;
    }
    if (areOwn && takesAll) {
      takeAll(side, pairing, rows, first, count, keys);
      return;
    }
    for (int index = 0; index < count; index++) {
      int id = first + index;
      if (keys[index] == NULL_KEY) {
        nullKey(probeSource, rows, id);
        continue;
      }
      int share = areOwn ? Envelope.SOLE : rows.share(id);
      long partners = 0;
      if (keys[index] >= 0) {
        if (share != Envelope.COPY) {
          side.probes().increment(keys[index]);
        }
        search.start(index, keys[index]);
        partners = pair(side, pairing, keys[index], rows, id, share);
      }
      decideOrDefer(probeSource, rows, id, share, partners);
    }
  }

  /** Returns whether no other task has any of some probe rows. */
  private static boolean areSole(RowStore rows, int first, int count) throws IOException {
    int index = 0;
    while (index < count && rows.share(first + index) == Envelope.SOLE) {
      index++;
    }
    return index == count;
  }

  /** Counts and writes a batch whose rows may each have any number of partners. */
  private void takeAll(
      BuildSide side, Pairing pairing, RowStore rows, int first, int count, int[] keys)
      throws IOException, InterruptedException {
    int waiting = 0;
    for (int index = 0; index < count; index++) {
      singles[index] = Math.min(keys[index], Ranking.NONE);
      if (keys[index] >= 0) {
        waiting = addPartners(pairing, index, keys[index], first, waiting);
      }
    }
    writePairs(pairing, waiting);
    countProbes(side, rows, first, count, keys);
    if (keepsAlone(probeSource)) {
      matches.addPairs(buildSource, SortedProbes.NO_ROWS, sorted.loneRows, sorted.loneCount);
    }
  }

  /** Adds a probe row's pairs to the so many that wait, and returns how many wait then. */
  private int addPartners(Pairing pairing, int index, int key, int first, int before)
      throws IOException, InterruptedException {
    int waiting = before;
    long partners = 0;
    search.start(index, key);
    for (int slot = search.next(); slot != Ranking.NONE; slot = search.next()) {
      singles[index] = slot;
      partners++;
      pairedSlots[waiting] = slot;
      pairedRows[waiting] = first + index;
      if (++waiting == Batch.MAX_ROWS) {
        writePairs(pairing, waiting);
        waiting = 0;
      }
    }
    if (partners > 0 && probeSource == 0) {
      stats.addLeftRows(1, partners);
    }
    return waiting;
  }

  private void writePairs(Pairing pairing, int count) throws IOException, InterruptedException {
    for (int index = 0; index < count; index++) {
      pairing.addHit(pairedSlots[index]);
    }
    pairing.toRows(pairedSlots, count);
    matches.addPairs(buildSource, pairedSlots, pairedRows, count);
  }

  /**
   * Sorts a batch's rows by whether {@link #singles} has a partner for them, and counts both kinds.
   */
  private void countProbes(BuildSide side, RowStore rows, int first, int count, int[] keys)
      throws IOException, InterruptedException {
    Counts probes = side.probes();
    for (int index = 0; index < count; index++) {
      if (keys[index] >= 0) {
        probes.increment(keys[index]);
      }
    }
    sorted.sort(first, count, singles);
    output.tally().sources[probeSource].matched += sorted.foundCount;
    sorted.countLoneRows(output, probeSource, rows, first, keys);
  }

  /**
   * Counts and writes a batch in which each row has its one partner in {@link #singles}, or none.
   */
  private void takeSingles(
      BuildSide side, Pairing pairing, RowStore rows, int first, int count, int[] keys)
      throws IOException, InterruptedException {
    countProbes(side, rows, first, count, keys);
    for (int index = 0; index < sorted.foundCount; index++) {
      pairing.addHit(sorted.foundKeys[index]);
    }
    stats.addLeftRows(probeSource == 0 ? sorted.foundCount : 0, 1);
    if (combines && keepsAlone(probeSource)) {
      sorted.takeAll(first, count, singles);
    }
    if (combines) {
      pairing.toRows(sorted.foundKeys, sorted.foundCount);
      matches.addPairs(buildSource, sorted.foundKeys, sorted.foundRows, sorted.foundCount);
    } else if (probeSource == 0 && operator.yields() == Yield.MATCHED_LEFT_ROWS) {
      matches.addPairs(buildSource, SortedProbes.NO_ROWS, sorted.foundRows, sorted.foundCount);
    }
    if (keepsAlone(probeSource)) {
      matches.addPairs(buildSource, SortedProbes.NO_ROWS, sorted.loneRows, sorted.loneCount);
    }
  }

  /** Tries the candidates of a probe row, and returns the number of its partners. */
  private long pair(BuildSide side, Pairing pairing, int key, RowStore rows, int id, int share)
      throws IOException, InterruptedException {
    long partners = 0;
    for (int slot = search.next(); slot != Ranking.NONE; slot = search.next()) {
      output.tick();
      int other = pairing.row(slot);
      boolean met = !needsAllPartners && pairing.hits(slot) > 0;
      // Two copies have met before, in the range where the later one starts.
      boolean needless =
          stats.countsPartners
              ? share == Envelope.COPY && side.store(buildSource).share(other) == Envelope.COPY
              : met && partners > 0;
      if (needless) {
        continue;
      }
      if (expectsOnePartner[0] && search.hasTie()) {
        throw twoPartners(0, rows, id);
      }
      partners++;
      pairing.addHit(slot);
      if (combines) {
        matches.addPair(buildSource, other, id);
      }
      if (!needsAllPartners && !met) {
        pairing.addMetRow(key);
        search.firstMet(key, slot);
      }
      stats.countsPartners &= needsAllPartners || partners <= MOST_COUNTED_PARTNERS;
      if (choosesOne
          || (!stats.countsPartners && pairing.metRows(key) == side.count(buildSource, key))) {
        break;
      }
      if (!stats.countsPartners) {
        // This row is settled. Only build rows without a partner are still worth a try.
        search.skipMet();
      }
    }
    return partners;
  }

  // A row that went to several reducers waits for the client, unless this one knows enough.
  private void decideOrDefer(int source, RowStore rows, int id, int share, long partners)
      throws IOException, InterruptedException {
    boolean needsSum = source == 0 ? stats.countsPartners : expectsOnePartner[1];
    if (share == Envelope.SOLE || (share == Envelope.HOME && partners > 0 && !needsSum)) {
      decide(source, rows, id, partners);
    } else if (share == Envelope.HOME || partners > 0) {
      deferred.write(source, rows, id, partners);
    }
  }

  /** Counts and writes a row once it is known how many partners it has. */
  void decide(int source, RowStore rows, int id, long partners)
      throws IOException, InterruptedException {
    if (partners == 0) {
      unmatched(source, rows, id);
      return;
    }
    output.tally().sources[source].matched++;
    if (partners > 1 && expectsOnePartner[source]) {
      throw twoPartners(source, rows, id);
    }
    if (source == 0) {
      stats.addLeftRows(1, partners);
      if (operator.yields() == Yield.MATCHED_LEFT_ROWS) {
        matches.addAlone(0, rows, id);
      }
    }
  }

  @Override
  public void settle(Tally total) throws IOException, InterruptedException {
    deferred.settle(join, Math.min(memory, Runtime.getRuntime().maxMemory() / 4), this, output);
  }

  /** Returns the error for a row that several rows of the other source have an equal claim to. */
  private CheckFailedException twoPartners(int source, RowStore rows, int id) throws IOException {
    String remedy =
        !choosesOne
            ? "If each interval ends where the next starts, say which one has that point, as with "
                + Setting.CLOSED.to("low")
                + ". Otherwise mend the intervals that overlap, or expect many."
            : "Two rows share the chosen time. Remove one, add a column to the key, or expect many.";
    if (operator.search() == Search.Among.NARROWED) {
      remedy = "Narrow the conditions, add a column to the key, or expect many.";
    } else if (source == 1) {
      remedy =
          "Narrow "
              + (choosesOne ? "the match with " + Setting.TOLERANCE : "the intervals")
              + ", add a column to the key, or expect many.";
    }
    return new CheckFailedException(
        Message.of(
            "A row of %s%s has more than one partner in %s, and may have only one (%s).\n%s",
            join.name(source),
            !join.keyStyle().hasKey()
                ? ""
                : " with the key " + output.show(rows.key(id, new Slice())),
            join.name(1 - source),
            Setting.UNIQUE,
            remedy),
        Checks.UNIQUE,
        join.name(1 - source));
  }

  @Override
  public void finish(BuildSide side, int key) throws IOException, InterruptedException {
    Pairing pairing = side.pairing(rowOrder, buildSource);
    RowStore rows = side.store(buildSource);
    counts[probeSource] = side.probes().get(key);
    counts[buildSource] = 0;
    for (int slot = side.index().from(buildSource, key), end = side.index().to(buildSource, key);
        slot < end;
        slot++) {
      output.tick();
      int id = pairing.row(slot);
      int share = spreads ? rows.share(id) : Envelope.SOLE;
      counts[buildSource] += share == Envelope.COPY ? 0 : 1;
      decideOrDefer(buildSource, rows, id, share, pairing.hits(slot));
    }
    // Whole numbers have no other spelling, so near misses need no sample of them.
    boolean isMatched = counts[0] > 0 && counts[1] > 0;
    if ((spreads && isSpread(side.key(key)))
        || (isMatched && !(join.keyStyle().isWhole() && stats.addIfOrdinary(counts)))) {
      noteKey(side.key(key));
    }
  }
}
