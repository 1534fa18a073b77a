package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.buildside.SerializedRows;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.RowViews;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.internal.tally.MatchStats;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;

/**
 * Matches single rows, where those of one key can differ in having a partner. {@link Candidates}
 * propose the pairs.
 */
final class PairMatcher extends Matcher {
  // A semi or anti join counts partners only for the report. It gives that up once a row has more
  // than these.
  private static final int MOST_COUNTED_PARTNERS = 100;

  private final MatchRule rule;
  private final Candidates search;
  private final int held;
  private final boolean combines;
  private final boolean needsAllPartners;
  private final MatchStats stats;
  private final boolean spreads;
  private final Envelope probed = new Envelope();
  private final Batch pair;
  private final int[] firstColumns;
  private final int[] one = new int[1];
  private final RowViews cells = new RowViews();

  PairMatcher(PlannedStep step, MatchOutput matchOutput) {
    super(step, matchOutput);
    rule = join.rule();
    held = 1 - streamed;
    combines = rule.yields() == MatchRule.Yield.COMBINATIONS;
    needsAllPartners = combines || join.expectsOnePartner(0) || join.expectsOnePartner(1);
    stats = matchOutput.tally().matches;
    spreads = !hotKeys.spreads().isEmpty();
    search = Candidates.of(join, held, stats);
    firstColumns = new int[] {0, join.rowType(0).width()};
    pair = new Batch(firstColumns[1] + join.rowType(1).width());
  }

  @Override
  public void probe(BuildSide side, RowStore rows, int first, int count, int[] keys)
      throws IOException, InterruptedException {
    matchOutput.step(count);
    matches.use(held, side.store(held));
    matches.use(streamed, rows);
    Pairing pairing = side.pairing(rule, held);
    search.prepare(side, pairing, rows, first, count, keys);
    for (int index = 0; index < count; index++) {
      int id = first + index;
      if (keys[index] == NULL_KEY) {
        matchOutput.nullKey(streamed, rows, id);
        continue;
      }
      int share = rows.open(id, 0, probed).share;
      long partners = 0;
      if (keys[index] >= 0) {
        if (share != Envelope.COPY) {
          side.probes().increment(keys[index]);
        }
        search.start(index, keys[index], probed);
        partners = pair(side, pairing, keys[index], rows, id);
      }
      settle(streamed, rows, id, share, partners);
    }
  }

  /** Tries the candidates of a probe row, and returns the number of its partners. */
  private long pair(BuildSide side, Pairing pairing, int key, RowStore rows, int id)
      throws IOException, InterruptedException {
    long partners = 0;
    for (int slot = search.next(); slot != Ranking.NONE; slot = search.next()) {
      matchOutput.step();
      int other = pairing.row(slot);
      boolean met = !needsAllPartners && pairing.hits(slot) > 0;
      // Two copies have met before, in the range where the later one starts.
      boolean needless =
          stats.countsPartners
              ? probed.share == Envelope.COPY && side.store(held).share(other) == Envelope.COPY
              : met && partners > 0;
      if (needless
          || (rule.condition() != null && !holds(rule.condition(), side, key, other, rows, id))) {
        continue;
      }
      if (join.expectsOnePartner(0) && search.hasTie()) {
        throw matchOutput.twoPartners(0, rows, id);
      }
      partners++;
      pairing.addHit(slot);
      if (combines) {
        matches.addPair(held, other, id);
      }
      if (!needsAllPartners && !met) {
        pairing.addMetRow(key);
        search.firstMet();
      }
      stats.countsPartners &= needsAllPartners || partners <= MOST_COUNTED_PARTNERS;
      if (rule.choosesOne()
          || (!stats.countsPartners && pairing.metRows(key) == side.count(held, key))) {
        break;
      }
      if (!stats.countsPartners) {
        // This row is settled. Only held rows without a partner are still worth a try.
        search.skipMet();
      }
    }
    return partners;
  }

  private boolean holds(
      PairCondition condition, BuildSide side, int key, int heldId, RowStore rows, int id)
      throws IOException {
    one[0] = heldId;
    side.store(held).gather(one, 1, pair.columns, firstColumns[held]);
    one[0] = id;
    rows.gather(one, 1, pair.columns, firstColumns[streamed]);
    try {
      return condition.holds(cells.of(pair, 0));
    } catch (Exception e) {
      throw matchOutput.failedOn(side.key(key), e);
    }
  }

  // A row that went to several reducers waits for the client, unless this one knows enough.
  private void settle(int source, RowStore rows, int id, int share, long partners)
      throws IOException, InterruptedException {
    boolean needsSum = source == 0 ? stats.countsPartners : join.expectsOnePartner(1);
    if (share == Envelope.SOLE || (share == Envelope.HOME && partners > 0 && !needsSum)) {
      matchOutput.settle(source, rows, id, partners);
    } else if (share == Envelope.HOME || partners > 0) {
      matchOutput.defer(source, (SerializedRows) rows, id, partners);
    }
  }

  @Override
  public void finish(BuildSide side, int key) throws IOException, InterruptedException {
    Pairing pairing = side.pairing(rule, held);
    RowStore rows = side.store(held);
    counts[streamed] = side.probes().get(key);
    counts[held] = 0;
    for (int slot = side.index().from(held, key), end = side.index().to(held, key);
        slot < end;
        slot++) {
      matchOutput.step();
      int id = pairing.row(slot);
      int share = spreads ? rows.share(id) : Envelope.SOLE;
      counts[held] += share == Envelope.COPY ? 0 : 1;
      settle(held, rows, id, share, pairing.hits(slot));
    }
    if (isSpread(side.key(key)) || (counts[0] > 0 && counts[1] > 0)) {
      noteKey(side.key(key));
    }
  }
}
