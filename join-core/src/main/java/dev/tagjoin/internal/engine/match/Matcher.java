package dev.tagjoin.internal.engine.match;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.plan.Plan;
import dev.tagjoin.internal.base.plan.PlannedStep;
import dev.tagjoin.internal.base.rows.RowCursor;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.base.spec.SourceSpec;
import dev.tagjoin.internal.engine.hold.Envelope;
import dev.tagjoin.internal.engine.hold.Group;
import dev.tagjoin.internal.engine.hold.HashIndex;
import dev.tagjoin.internal.engine.hold.Pairing;
import dev.tagjoin.internal.engine.tally.Tally;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Joins the held rows of a key with the rows that stream past them. Join types are flags here: a
 * key matches if it has every required source and at least two sources, or is that of a cogroup of
 * one. The rows of a key either all have partners or none has, unless {@link Candidates} pair
 * single rows, which come in an {@link Envelope}.
 */
public final class Matcher {
  private final Outcomes outcomes;
  private final Tally tally;
  private final Plan plan;
  private final MatchRule rule;
  private final @Nullable Candidates candidates;
  private final int reducer;
  private final int streamed;
  private final int streamedBit;
  private final int required;
  private final int unique;
  private final boolean spreads;
  private final boolean combines;
  private final @Nullable Slice[] combination;
  private final long[] counts;
  private final Envelope envelope = new Envelope();

  /** {@code reducer} is this task's number, which matters only where keys are spread. */
  public Matcher(PlannedStep step, Outcomes outcomes, int reducer) {
    JoinSpec join = step.join();
    this.outcomes = outcomes;
    this.reducer = reducer;
    tally = outcomes.tally();
    plan = step.plan();
    rule = join.rule();
    streamed = plan.streamed();
    streamedBit = 1 << streamed;
    required = join.mask(SourceSpec::required);
    unique = join.mask(SourceSpec::unique);
    spreads = !plan.hotKeys().spreads().isEmpty();
    combines = rule.yields() == MatchRule.Yield.COMBINATIONS;
    candidates = Candidates.of(rule, 1 - streamed);
    combination = new Slice[join.size()];
    counts = new long[join.size()];
  }

  /** Readies the rows of a lookup for tasks to share. */
  public static void prepare(PlannedStep step, HashIndex index) throws IOException {
    Candidates candidates = Candidates.of(step.join().rule(), 1 - step.plan().streamed());
    for (int key = 0; candidates != null && key < index.keyCount(); key++) {
      index.select(key);
      candidates.prepare(index);
    }
  }

  /** Whether any source must be unique. */
  boolean checksUnique() {
    return unique != 0;
  }

  /** Fails if a source that must be unique has several rows in the group. */
  public void checkUnique(Group group) {
    for (int rest = unique & group.present(); rest != 0; rest &= rest - 1) {
      int source = Integer.numberOfTrailingZeros(rest);
      checkUnique(source, group.key(), group.count(source));
    }
  }

  public void checkUnique(int source, Slice key, long rows) {
    if (rows > 1 && (unique >> source & 1) != 0) {
      throw outcomes.repeated(source, key);
    }
  }

  /** Takes a streamed row whose key has no held rows. */
  public void streamAlone(Slice key, long hash, Slice row)
      throws IOException, InterruptedException {
    if (candidates != null) {
      settle(streamed, key, envelope.open(row), 0);
    } else if ((answersFor(hash) & streamedBit) != 0) {
      outcomes.unmatched(streamed, key, row);
    }
  }

  /** Takes a streamed row of the group's key. */
  public void stream(Group group, Slice key, long hash, Slice row)
      throws IOException, InterruptedException {
    if (candidates != null) {
      pair(group, key, envelope.open(row), candidates);
      return;
    }
    group.countProbe();
    int held = group.present() & ~streamedBit;
    if (!matches(held | streamedBit)) {
      streamAlone(key, hash, row);
    } else if (combines) {
      if ((answersFor(hash) & (held | streamedBit)) != 0) {
        combination[streamed] = row;
        combine(group, key, held);
      }
    } else if (streamed == 0 && (answersFor(hash) & 1) != 0) {
      outcomes.matchedLeft(key, row);
    }
  }

  private void pair(Group group, Slice key, Envelope row, Candidates search)
      throws IOException, InterruptedException {
    int held = 1 - streamed;
    Pairing pairing = group.pairing(held);
    if (row.share != Envelope.COPY) {
      group.countProbe();
    }
    combination[streamed] = row.row;
    long partners = 0;
    search.start(group, row);
    for (Envelope other = search.next(); other != null; other = search.next()) {
      outcomes.step();
      boolean met = pairing.hits(search.id()) > 0;
      // Two copies have met before, in the range where the later one starts.
      boolean needless =
          combines
              ? row.share == Envelope.COPY && other.share == Envelope.COPY
              : met && partners > 0;
      combination[held] = other.row;
      if (needless || !holds(key)) {
        continue;
      }
      partners++;
      pairing.addHits(group.number(), search.id(), 1);
      if (combines) {
        outcomes.write(key, combination);
      } else {
        // One partner settles this row. Only held rows that have none yet can still learn
        // something.
        if (!met) {
          search.firstMet();
        }
        search.skipMet();
      }
      if (rule.choosesOne()
          || (!combines && pairing.metRows(group.number()) == group.count(held))) {
        break;
      }
    }
    settle(streamed, key, row, partners);
  }

  private boolean holds(Slice key) {
    try {
      return rule.condition() == null
          || rule.condition().holds(requireNonNull(combination[0]), requireNonNull(combination[1]));
    } catch (Exception e) {
      throw outcomes.failedOn(key, e);
    }
  }

  // A row that went to several reducers waits for the client, unless this one knows enough.
  private void settle(int source, Slice key, Envelope row, long partners)
      throws IOException, InterruptedException {
    if (row.share == Envelope.SOLE
        || (row.share == Envelope.HOME && partners > 0 && !(combines && source == 0))) {
      outcomes.settle(source, key, row.row, partners);
    } else if (row.share == Envelope.HOME || partners > 0) {
      outcomes.defer(source, key, row, partners);
    }
  }

  /** Ends a key. */
  public void finish(Group group) throws IOException, InterruptedException {
    Slice key = group.key();
    long hash = spreads ? key.hash() : 0;
    if (candidates != null) {
      finishRows(group, hash);
      return;
    }
    int held = group.present() & ~streamedBit;
    int present = group.probes() > 0 ? held | streamedBit : held;
    int mine = answersFor(hash) & present;
    if (mine == 0) {
      return;
    }
    if (!matches(present)) {
      for (int rest = mine & held; rest != 0; rest &= rest - 1) {
        allUnmatched(group, Integer.numberOfTrailingZeros(rest));
      }
      return;
    }
    for (int source = 0; source < counts.length; source++) {
      counts[source] =
          (mine >> source & 1) == 0 ? 0 : source == streamed ? group.probes() : group.count(source);
      tally.sources[source].matched += counts[source];
    }
    noteKey(key, hash);
    if (combines && group.probes() == 0) {
      combination[streamed] = null;
      combine(group, key, held);
    } else if (rule.yields() == MatchRule.Yield.MATCHED_LEFT_ROWS && (mine & held & 1) != 0) {
      RowCursor rows = group.rows(0);
      for (Slice row = rows.next(); row != null; row = rows.next()) {
        outcomes.matchedLeft(key, row);
      }
    }
  }

  private void finishRows(Group group, long hash) throws IOException, InterruptedException {
    int held = 1 - streamed;
    Pairing pairing = group.pairing(held);
    counts[streamed] = group.probes();
    counts[held] = 0;
    Group.Cursor rows = group.rows(held);
    for (Slice row = rows.next(); row != null; row = rows.next()) {
      outcomes.step();
      counts[held] += envelope.open(row).share == Envelope.COPY ? 0 : 1;
      settle(held, group.key(), envelope, pairing.hits(rows.id()));
    }
    if (isSpread(hash) || (counts[0] > 0 && counts[1] > 0)) {
      noteKey(group.key(), hash);
    }
  }

  /** Joins a group that holds the streamed source's rows as well. */
  public void joinWhole(Group group) throws IOException, InterruptedException {
    Slice key = group.key();
    long hash = key.hash();
    RowCursor rows = group.rows(streamed);
    for (Slice row = rows.next(); row != null; row = rows.next()) {
      stream(group, key, hash, row);
    }
    finish(group);
  }

  private boolean matches(int present) {
    return (present & required) == required
        && ((present & (present - 1)) != 0 || counts.length == 1);
  }

  private boolean isSpread(long hash) {
    return spreads && plan.hotKeys().indexOf(hash) >= 0;
  }

  // The sources whose rows of this key are this task's to count, and to write on their own.
  private int answersFor(long hash) {
    int spread = spreads ? plan.hotKeys().indexOf(hash) : -1;
    return spread < 0 || plan.homeReducer(hash) == reducer
        ? -1
        : 1 << plan.hotKeys().spreads().get(spread).dealtSource();
  }

  private void combine(Group group, Slice key, int sources)
      throws IOException, InterruptedException {
    int source = Integer.numberOfTrailingZeros(sources);
    int rest = sources & (sources - 1);
    RowCursor rows = group.rows(source);
    for (Slice row = rows.next(); row != null; row = rows.next()) {
      combination[source] = row;
      if (rest == 0) {
        outcomes.write(key, combination);
      } else {
        combine(group, key, rest);
      }
    }
    combination[source] = null;
  }

  private void noteKey(Slice key, long hash) {
    if (isSpread(hash)) {
      tally.matches.addShare(key, counts);
    } else {
      tally.matches.addKey(key, counts);
    }
  }

  private void allUnmatched(Group group, int source) throws IOException, InterruptedException {
    Slice key = group.key();
    outcomes.countUnmatched(source, key, group.count(source));
    if (outcomes.wantsLoneRows(source)) {
      RowCursor rows = group.rows(source);
      for (Slice row = rows.next(); row != null; row = rows.next()) {
        outcomes.step();
        outcomes.lone(source, key, row);
      }
    }
  }
}
