package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.WrongGuess;
import dev.tagjoin.internal.hash.KeyTable;
import dev.tagjoin.internal.operator.compare.CancellingMatcher;
import dev.tagjoin.internal.operator.join.KeyMatcher;
import dev.tagjoin.internal.operator.join.PairMatcher;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.result.JoinException;
import java.io.IOException;

/**
 * Joins the rows that a task holds, the build side, with those that stream past them, the probe
 * side.
 */
public abstract class Matcher {
  /** In place of a key's number: a null keeps the row from matching. */
  public static final int NULL_KEY = KeyTable.MISSING - 1;

  final JoinSpec join;
  final MatchOutput matchOutput;
  final Matches matches;
  final int streamed;

  /** Each source's rows of the key that is being finished. */
  final long[] counts;

  final HotKeys hotKeys;
  final boolean guessesSingle;
  private final int uniqueKeys;

  Matcher(PlannedStep step, MatchOutput matchOutput) {
    this.matchOutput = matchOutput;
    join = step.join();
    matches = matchOutput.matches();
    streamed = step.plan().streamed();
    hotKeys = step.plan().hotKeys();
    guessesSingle = join.rule().search() == MatchRule.Among.SINGLE;
    uniqueKeys = guessesSingle ? 0b11 : join.uniqueKeys();
    counts = new long[join.size()];
  }

  /** {@code reducer} is this task's number, which matters only where keys are spread. */
  public static Matcher of(PlannedStep step, MatchOutput matchOutput, int reducer) {
    MatchRule rule = step.join().rule();
    if (rule.search() == MatchRule.Among.UNCANCELLED) {
      return new CancellingMatcher(step, matchOutput);
    }
    return rule.isPairwise()
        ? new PairMatcher(step, matchOutput)
        : new KeyMatcher(step, matchOutput, reducer);
  }

  /**
   * Takes some neighbouring probe rows, each with its key's number, {@link KeyTable#MISSING} or
   * {@link #NULL_KEY}.
   */
  public abstract void probe(BuildSide side, RowStore rows, int first, int count, int[] keys)
      throws IOException, InterruptedException;

  /** Ends a key, after all its probe rows. */
  public abstract void finish(BuildSide side, int key) throws IOException, InterruptedException;

  /** Joins and ends a key of a side that holds the streamed source's rows as well. */
  public void joinWhole(BuildSide side, int key) throws IOException, InterruptedException {
    int[] keys = {side.present(key) == 1 << streamed ? KeyTable.MISSING : key};
    for (int slot = side.index().from(streamed, key);
        slot < side.index().to(streamed, key);
        slot++) {
      probe(side, side.store(streamed), side.row(streamed, slot), 1, keys);
    }
    if (keys[0] == key) {
      finish(side, key);
    }
  }

  /** Checks the held keys, before a repeated one can multiply rows. */
  public final void checkUnique(BuildSide side) throws IOException {
    for (int rest = uniqueKeys; rest != 0; rest &= rest - 1) {
      int source = Integer.numberOfTrailingZeros(rest);
      for (int key = 0; side.index().mayRepeat(source) && key < side.index().keyCount(); key++) {
        if (side.count(source, key) > 1) {
          throw repeated(source, side.key(key));
        }
      }
    }
  }

  /** Fails if a source that must be unique has several rows of a key. */
  public final void checkUnique(int source, Slice key, long rows) {
    if (rows > 1 && (uniqueKeys >> source & 1) != 0) {
      throw repeated(source, key);
    }
  }

  final JoinException repeated(int source, Slice key) {
    return guessesSingle
        ? new WrongGuess(Guess.SINGLE_KEYS, "A key repeats.")
        : matchOutput.repeated(source, key);
  }

  final boolean isSpread(Slice key) {
    return !hotKeys.spreads().isEmpty() && hotKeys.indexOf(key.hash()) >= 0;
  }

  /** Tells the tally of a matched key's {@link #counts}. */
  final void noteKey(Slice key) {
    if (isSpread(key)) {
      matchOutput.tally().matches.addShare(key, counts);
    } else {
      matchOutput.tally().matches.addKey(key, counts);
    }
  }
}
