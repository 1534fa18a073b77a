package dev.tagjoin.internal.engine.match;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.plan.Plan;
import dev.tagjoin.internal.base.plan.TaskSpec;
import dev.tagjoin.internal.base.rows.RowCursor;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.base.spec.SourceSpec;
import dev.tagjoin.internal.engine.hold.Group;
import dev.tagjoin.internal.engine.hold.SpooledGroup;
import dev.tagjoin.internal.engine.tally.Tally;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Joins the held rows of a key with the rows that stream past them. Join types are flags here: a
 * key matches if it has every required source and at least two sources.
 */
public final class Matcher {
  private final Outcomes outcomes;
  private final Tally tally;
  private final Plan plan;
  private final MatchRule.Yield yields;
  private final @Nullable PairMatcher pairs;
  private final int reducer;
  private final int streamed;
  private final int streamedBit;
  private final int required;
  private final int unique;
  private final boolean spreads;
  private final @Nullable Slice[] combination;
  private final long[] counts;

  /** {@code reducer} is this task's number, which matters only where keys are spread. */
  public Matcher(TaskSpec spec, Outcomes outcomes, int reducer, @Nullable Timeline timeline) {
    JoinSpec join = spec.join();
    this.outcomes = outcomes;
    this.reducer = reducer;
    tally = outcomes.tally();
    plan = spec.plan();
    yields = join.rule().yields();
    streamed = plan.streamed();
    streamedBit = 1 << streamed;
    required = join.mask(SourceSpec::required);
    unique = join.mask(SourceSpec::unique);
    spreads = !plan.hotKeys().spreads().isEmpty();
    pairs =
        join.rule().isPairwise()
            ? new PairMatcher(join.rule(), streamed, outcomes, timeline)
            : null;
    combination = new Slice[join.size()];
    counts = new long[join.size()];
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
    if ((answersFor(hash) & streamedBit) != 0) {
      outcomes.unmatched(streamed, key, row);
    }
  }

  /** Takes a streamed row of the group's key. */
  public void stream(Group group, Slice key, long hash, Slice row)
      throws IOException, InterruptedException {
    int held = group.present() & ~streamedBit;
    if (!matches(held | streamedBit)) {
      streamAlone(key, hash, row);
    } else if (pairs != null) {
      pairs.stream(group, key, row);
    } else if (yields == MatchRule.Yield.COMBINATIONS) {
      if ((answersFor(hash) & (held | streamedBit)) != 0) {
        combination[streamed] = row;
        combine(group, key, held);
      }
    } else if (yields == MatchRule.Yield.MATCHED_LEFT_ROWS
        && streamed == 0
        && (answersFor(hash) & 1) != 0) {
      outcomes.writeAlone(0, key, row);
    }
  }

  /** Ends a key that had {@code streamedRows} streamed rows. */
  public void finish(Group group, long streamedRows) throws IOException, InterruptedException {
    Slice key = group.key();
    long hash = spreads ? key.hash() : 0;
    int held = group.present() & ~streamedBit;
    int present = streamedRows > 0 ? held | streamedBit : held;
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
    count(group, hash, mine, streamedRows);
    if (pairs != null) {
      pairs.finish(group);
    } else if (yields == MatchRule.Yield.COMBINATIONS && streamedRows == 0) {
      combination[streamed] = null;
      combine(group, key, held);
    } else if (yields == MatchRule.Yield.MATCHED_LEFT_ROWS && (mine & held & 1) != 0) {
      RowCursor rows = group.rows(0);
      for (Slice row = rows.next(); row != null; row = rows.next()) {
        outcomes.writeAlone(0, key, row);
      }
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
    finish(group, group.count(streamed));
  }

  private boolean matches(int present) {
    return (present & required) == required && (present & (present - 1)) != 0;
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

  private void count(Group group, long hash, int mine, long streamedRows) {
    for (int source = 0; source < counts.length; source++) {
      counts[source] =
          (mine >> source & 1) == 0 ? 0 : source == streamed ? streamedRows : group.count(source);
      tally.sources[source].matched += pairs == null ? counts[source] : 0;
    }
    if (spreads && plan.hotKeys().indexOf(hash) >= 0) {
      tally.matches.addShare(group.key(), counts);
    } else {
      tally.matches.addKey(group.key(), counts);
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

  /** Hands a key to a cogroup's function. {@code last} walks the streamed rows, once. */
  public void cogroup(SpooledGroup group, RowCursor last) throws IOException, InterruptedException {
    long hash = group.key().hash();
    long[] streamedRows = {0};
    RowCursor counted =
        () -> {
          Slice row = last.next();
          if (row != null) {
            checkUnique(streamed, group.key(), ++streamedRows[0]);
            stream(group, group.key(), hash, row);
          }
          return row;
        };
    outcomes.writeGroup(
        group.key(), source -> source == streamed ? counted : group.separateWalk(source));
    while (counted.next() != null) {
      outcomes.step();
    }
    finish(group, streamedRows[0]);
  }
}
