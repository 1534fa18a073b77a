package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Counts;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SortedProbes;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.vector.Gather;
import java.io.IOException;
import java.util.Arrays;

/**
 * Matches whole keys: either all rows of a key have partners or none has. Join types are flags
 * here. A key matches if it has every required source and at least two sources, or is that of a
 * cogroup of one.
 */
class KeyMatcher extends Matcher {
  private static final int ALL_SOURCES = -1;

  private final Exchange exchange;
  private final int reducer;
  private final int probeBit;
  private final int required;
  private final boolean spreads;
  private final boolean combines;
  private final boolean writesMatchedLeft;
  private final boolean guessesSingle;

  /** Says whether a probe row's fate depends only on whether the one other source has its key. */
  private final boolean isPlain;

  private final SortedProbes sorted = new SortedProbes();
  private final int[] combination;
  private final Slice view = new Slice();

  /** Creates a matcher that only counts, for a subclass that writes its own rows. */
  protected KeyMatcher(PlannedStep step, MatchOutput output) {
    this(step, output, Yield.NOTHING, 0, 0);
  }

  KeyMatcher(PlannedStep step, MatchOutput output, Yield yields, int required, int keptAlone) {
    super(step, output, keptAlone);
    this.required = required;
    reducer = output.context().getTaskAttemptID().getTaskID().getId();
    exchange = step.exchange();
    probeBit = 1 << probeSource;
    guessesSingle = join.sources().get(probeSource).isGuessedUnique();
    writesMatchedLeft = yields == Yield.MATCHED_LEFT_ROWS;
    spreads = !hotKeys.spreads().isEmpty();
    combines = yields == Yield.COMBINATIONS;
    isPlain =
        join.size() == 2
            && yields != Yield.NOTHING
            && hotKeys.spreads().stream().allMatch(spread -> spread.dealtSource() == probeSource);
    combination = new int[join.size()];
    Arrays.fill(combination, Gather.ABSENT);
  }

  @Override
  public void probe(BuildSide side, RowStore rows, int first, int count, int[] keys)
      throws IOException, InterruptedException {
    output.tick(count);
    useBuildRows(side);
    matches.use(probeSource, rows);
    sorted.sort(first, count, keys);
    Counts probes = side.probes();
    for (int index = 0; index < sorted.foundCount; index++) {
      probes.increment(sorted.foundKeys[index]);
    }
    // An exchange that goes key by key calls a key found even if no build row has it.
    if (isPlain
        && (sorted.foundCount == 0 || side.count(1 - probeSource, sorted.foundKeys[0]) > 0)) {
      sorted.countLoneRows(output, probeSource, rows, first, keys);
      writePlain(side, first, count, keys);
      return;
    }
    for (int index = 0; index < count; index++) {
      probeRow(side, rows, first + index, keys[index]);
    }
  }

  private void useBuildRows(BuildSide side) throws IOException, InterruptedException {
    for (int source = 0; source < combination.length; source++) {
      if (source != probeSource) {
        matches.use(source, side.store(source));
      }
    }
  }

  private void writePlain(BuildSide side, int first, int count, int[] keys)
      throws IOException, InterruptedException {
    int buildSource = 1 - probeSource;
    boolean isOneToOne = combines && side.index().isOneToOne(buildSource);
    if (isOneToOne && keepsAlone(probeSource)) {
      // The probe rows keep their order, so their columns pass on without a copy.
      sorted.takeAll(first, count, keys);
    }
    if (isOneToOne) {
      side.index().toRows(buildSource, sorted.foundKeys, sorted.foundCount);
      matches.addPairs(buildSource, sorted.foundKeys, sorted.foundRows, sorted.foundCount);
    } else if (combines) {
      addAllPartners(side, buildSource);
    } else if (writesMatchedLeft && probeSource == 0) {
      matches.addPairs(buildSource, SortedProbes.NO_ROWS, sorted.foundRows, sorted.foundCount);
    }
    if (keepsAlone(probeSource)) {
      matches.addPairs(buildSource, SortedProbes.NO_ROWS, sorted.loneRows, sorted.loneCount);
    }
  }

  private void addAllPartners(BuildSide side, int buildSource)
      throws IOException, InterruptedException {
    KeyIndex index = side.index();
    for (int row = 0; row < sorted.foundCount; row++) {
      int key = sorted.foundKeys[row];
      for (int slot = index.from(buildSource, key), end = index.to(buildSource, key);
          slot < end;
          slot++) {
        matches.addPair(buildSource, side.row(buildSource, slot), sorted.foundRows[row]);
      }
    }
  }

  private void probeRow(BuildSide side, RowStore rows, int id, int key)
      throws IOException, InterruptedException {
    if (key == NULL_KEY) {
      nullKey(probeSource, rows, id);
      return;
    }
    int buildBits = key < 0 ? 0 : side.present(key) & ~probeBit;
    int own = spreads ? answersFor(rows.key(id, view)) : ALL_SOURCES;
    if (!isMatch(buildBits | probeBit)) {
      if ((own & probeBit) != 0) {
        unmatched(probeSource, rows, id);
      }
    } else if (combines) {
      if ((own & (buildBits | probeBit)) != 0) {
        combination[probeSource] = id;
        combine(side, key, buildBits);
      }
    } else if (writesMatchedLeft && probeSource == 0 && (own & 1) != 0) {
      matches.addAlone(0, rows, id);
    }
  }

  @Override
  public void finish(BuildSide side, int key) throws IOException, InterruptedException {
    long probes = side.probes().get(key);
    int buildBits = side.present(key) & ~probeBit;
    int present = probes > 0 ? buildBits | probeBit : buildBits;
    if (guessesSingle && probes > 1) {
      throw repeated(probeSource, side.key(key));
    }
    int own = spreads ? answersFor(side.key(key)) & present : present;
    if (own == 0) {
      return;
    }
    if (!isMatch(present)) {
      for (int rest = own & buildBits; rest != 0; rest &= rest - 1) {
        allUnmatched(side, key, Integer.numberOfTrailingZeros(rest));
      }
      return;
    }
    for (int source = 0; source < counts.length; source++) {
      counts[source] =
          (own >> source & 1) == 0 ? 0 : source == probeSource ? probes : side.count(source, key);
      output.tally().sources[source].matched += counts[source];
    }
    // Whole numbers have no other spelling, so near misses need no sample of them.
    if (spreads || !join.keyStyle().isWhole() || !output.tally().matches.addIfOrdinary(counts)) {
      noteKey(side.key(key));
    }
    if (combines && probes == 0) {
      useBuildRows(side);
      combination[probeSource] = Gather.ABSENT;
      combine(side, key, buildBits);
    } else if (writesMatchedLeft && (own & buildBits & 1) != 0) {
      for (int slot = side.index().from(0, key); slot < side.index().to(0, key); slot++) {
        matches.addAlone(0, side.store(0), side.row(0, slot));
      }
    }
  }

  private boolean isMatch(int present) {
    return (present & required) == required
        && ((present & (present - 1)) != 0 || counts.length == 1);
  }

  // The sources whose rows of this key are this task's to count, and to write on their own.
  private int answersFor(Slice key) {
    long hash = spreads ? key.hash() : 0;
    int spread = spreads ? hotKeys.indexOf(hash) : -1;
    return spread < 0 || exchange.homeReducer(hash) == reducer
        ? ALL_SOURCES
        : 1 << hotKeys.spreads().get(spread).dealtSource();
  }

  private void combine(BuildSide side, int key, int sources)
      throws IOException, InterruptedException {
    int source = Integer.numberOfTrailingZeros(sources);
    int rest = sources & (sources - 1);
    for (int slot = side.index().from(source, key), end = side.index().to(source, key);
        slot < end;
        slot++) {
      combination[source] = side.row(source, slot);
      if (rest == 0) {
        matches.add(combination);
      } else {
        combine(side, key, rest);
      }
    }
    combination[source] = Gather.ABSENT;
  }

  private void allUnmatched(BuildSide side, int key, int source)
      throws IOException, InterruptedException {
    output.countUnmatched(
        source,
        side.store(source),
        side.row(source, side.index().from(source, key)),
        side.count(source, key));
    for (int slot = side.index().from(source, key);
        wantsLoneRows(source) && slot < side.index().to(source, key);
        slot++) {
      output.tick();
      lone(source, side.store(source), side.row(source, slot));
    }
  }
}
