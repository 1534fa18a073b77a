package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matches;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;

/**
 * Those candidates of a search for which a condition holds. Where it may, it runs ahead of its
 * caller and tests the coming candidates together, since a batch is cheaper than its rows.
 */
@SuppressWarnings("NullAway.Init") // Every search starts with prepare.
final class TestedCandidates implements Candidates {
  /** A search that may end at its first partner tests only so many candidates at once. */
  private static final int FEW = 32;

  private final Candidates search;
  private final PairCondition condition;
  private final MatchOutput output;
  private final int buildSource;
  private final boolean visitsAll;
  private final Matches pairs;
  private final boolean[] holds = new boolean[Batch.MAX_ROWS];
  private final boolean[] ofBatch = new boolean[Batch.MAX_ROWS];
  private final int[] buildIds = new int[Batch.MAX_ROWS];
  private final int[] probeIds = new int[Batch.MAX_ROWS];

  // The candidates that passed wait from head up to size, each with the index of its probe row.
  private final int[] indexes = new int[Batch.MAX_ROWS];
  private final int[] slots = new int[Batch.MAX_ROWS];
  private int head;
  private int size;

  private Pairing pairing;
  private int[] keys;
  private int first;
  private int count;
  private int tested;

  /** Is the index of the probe row that the caller is at. */
  private int current;

  /** Is the index of the probe row that the search is at. */
  private int searched;

  private boolean hasMore;
  private boolean skipsMet;

  /** {@code visitsAll} says that the caller will ask for every candidate of every row. */
  TestedCandidates(
      Candidates search,
      PairCondition condition,
      MatchOutput output,
      int buildSource,
      boolean visitsAll) {
    this.search = search;
    this.condition = condition;
    this.output = output;
    this.buildSource = buildSource;
    this.visitsAll = visitsAll;
    pairs = output.collect(2, this::testBatch);
  }

  @Override
  public void prepare(
      BuildSide side, Pairing own, RowStore probe, int firstRow, int rowCount, int[] rowKeys)
      throws IOException, InterruptedException {
    search.prepare(side, own, probe, firstRow, rowCount, rowKeys);
    pairs.use(buildSource, side.store(buildSource));
    pairs.use(1 - buildSource, probe);
    pairing = own;
    keys = rowKeys;
    first = firstRow;
    count = rowCount;
    searched = -1;
    head = 0;
    size = 0;
  }

  @Override
  public boolean findSingles(int rowCount, int[] rowKeys, int[] singles)
      throws IOException, InterruptedException {
    if (!search.findSingles(rowCount, rowKeys, singles)) {
      return false;
    }
    int found = 0;
    for (int index = 0; index < rowCount; index++) {
      indexes[found] = index;
      slots[found] = singles[index];
      found += ~singles[index] >>> 31;
    }
    test(found);
    for (int next = 0; next < found; next++) {
      singles[indexes[next]] = holds[next] ? slots[next] : Ranking.NONE;
    }
    return true;
  }

  @Override
  public void start(int index, int key) throws IOException {
    current = index;
    skipsMet = false;
    while (head < size && indexes[head] < index) {
      head++;
    }
    if (searched < index) {
      searchFor(index);
    }
  }

  private void searchFor(int index) throws IOException {
    searched = index;
    hasMore = keys[index] >= 0;
    if (hasMore) {
      search.start(index, keys[index]);
    }
  }

  @Override
  public int next() throws IOException, InterruptedException {
    while (head == size && searched == current && hasMore) {
      fill();
    }
    return head < size && indexes[head] == current ? slots[head++] : Ranking.NONE;
  }

  /** Takes the next candidates from the search, and keeps those that pass. */
  private void fill() throws IOException, InterruptedException {
    boolean runsAhead =
        visitsAll || (condition.isHarmless() && output.tally().matches.countsPartners);
    int room = runsAhead ? Batch.MAX_ROWS : condition.isHarmless() ? FEW : 1;
    int found = 0;
    while (found < room && (hasMore || (runsAhead && searched + 1 < count))) {
      int slot = hasMore ? search.next() : Ranking.NONE;
      hasMore = slot != Ranking.NONE;
      if (hasMore && !(skipsMet && searched == current && pairing.hits(slot) > 0)) {
        indexes[found] = searched;
        slots[found++] = slot;
      } else if (!hasMore && runsAhead && searched + 1 < count) {
        searchFor(searched + 1);
      }
    }
    test(found);
    head = 0;
    size = 0;
    for (int next = 0; next < found; next++) {
      indexes[size] = indexes[next];
      slots[size] = slots[next];
      size += holds[next] ? 1 : 0;
    }
  }

  /** Sets {@link #holds} for the first so many candidates. */
  private void test(int candidates) throws IOException, InterruptedException {
    for (int next = 0; next < candidates; next++) {
      buildIds[next] = pairing.row(slots[next]);
      probeIds[next] = first + indexes[next];
    }
    tested = 0;
    pairs.addPairs(buildSource, buildIds, probeIds, candidates);
    pairs.flush();
    output.tick(candidates);
  }

  private void testBatch(Batch batch, Matches origin) throws IOException {
    int[] started = {0};
    try {
      condition.test(
          batch,
          ofBatch,
          () -> {
            started[0]++;
            output.tick();
          });
    } catch (Exception e) {
      throw output.failedOn(origin.keyOf(Math.max(0, started[0] - 1)), e);
    }
    System.arraycopy(ofBatch, 0, holds, tested, batch.size);
    tested += batch.size;
  }

  @Override
  public void firstMet(int key, int slot) throws IOException {
    search.firstMet(key, slot);
  }

  @Override
  public void skipMet() {
    skipsMet = true;
    if (searched == current) {
      search.skipMet();
    }
  }
}
