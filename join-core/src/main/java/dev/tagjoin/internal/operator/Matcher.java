package dev.tagjoin.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.WrongGuess;
import dev.tagjoin.internal.hash.KeyTable;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinException;
import java.io.IOException;
import java.util.function.IntFunction;

/**
 * An operator at work in one task. An exchange hands it the rows that the task holds, the build
 * side, and the rows that stream past them, the probe side.
 */
public abstract class Matcher {
  /** Stands in place of a key's number if a null keeps the row from matching. */
  public static final int NULL_KEY = KeyTable.MISSING - 1;

  protected final JoinSpec join;
  protected final MatchOutput output;
  protected final Matches matches;
  protected final int probeSource;
  protected final HotKeys hotKeys;

  /** Has each source's rows of the key that is being finished. */
  protected final long[] counts;

  private final int keptAlone;
  private final int uniqueKeys;

  /** {@code keptAlone} has the bits of the sources whose rows without a partner are written. */
  protected Matcher(PlannedStep step, MatchOutput output, int keptAlone) {
    this.output = output;
    this.keptAlone = keptAlone;
    join = step.join();
    matches = output.matches();
    probeSource = step.exchange().probeSource();
    hotKeys = step.exchange().hotKeys();
    uniqueKeys = join.uniqueKeys() | join.mask(SourceSpec::isGuessedUnique);
    counts = new long[join.size()];
  }

  /**
   * Takes some neighbouring probe rows, each with its key's number, {@link KeyTable#MISSING} or
   * {@link #NULL_KEY}. An operator that needs whole keys gets none.
   */
  public void probe(BuildSide side, RowStore rows, int first, int count, int[] keys)
      throws IOException, InterruptedException {
    throw new IllegalStateException("The operator has no probe side.");
  }

  /** Ends a key of the build side, after all its probe rows. */
  public abstract void finish(BuildSide side, int key) throws IOException, InterruptedException;

  /**
   * Sees a key with a way to walk each source's rows. Only an exchange that goes key by key calls
   * it.
   */
  public void visit(Slice key, IntFunction<RowCursor> rows)
      throws IOException, InterruptedException {}

  /** Writes a block of rows that the operator has finished in an earlier job of the same run. */
  public void resume(Slice block) throws IOException, InterruptedException {
    throw new IllegalStateException("The operator runs in one job.");
  }

  /** Ends the spread keys on the client, given the sum of what all tasks have counted and noted. */
  public void settle(Tally total) throws IOException, InterruptedException {}

  /** Takes a row that has a key and no partner. An exchange may know that before any probe. */
  public void unmatched(int source, RowStore rows, int id)
      throws IOException, InterruptedException {
    output.countUnmatched(source, rows, id, 1);
    lone(source, rows, id);
  }

  /** Takes a row that a null keeps from matching. */
  public void nullKey(int source, RowStore rows, int id) throws IOException, InterruptedException {
    output.tally().sources[source].nullKey++;
    lone(source, rows, id);
  }

  /** Returns whether this source's rows are written when they have no partner. */
  protected final boolean keepsAlone(int source) {
    return (keptAlone >> source & 1) != 0;
  }

  /** Returns whether {@link #lone} does anything with this source's rows. */
  protected final boolean wantsLoneRows(int source) {
    return keepsAlone(source) || output.folders().unmatched() != null;
  }

  /** Writes a row without a partner wherever it belongs, and does not count it. */
  protected final void lone(int source, RowStore rows, int id)
      throws IOException, InterruptedException {
    output.writeUnmatched(source, rows, id);
    if (keepsAlone(source)) {
      matches.addAlone(source, rows, id);
    }
  }

  /** Checks the build keys, before a repeated one can multiply rows. */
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

  protected final JoinException repeated(int source, Slice key) {
    String advice = requireNonNull(join.sources().get(source).unique()).advice();
    return advice == null
        ? new WrongGuess(Guess.SINGLE_KEYS, "A key repeats.")
        : new CheckFailedException(
            Message.of(
                "The key %s is in more than one row of %s%s",
                output.show(key), join.name(source), advice),
            Checks.UNIQUE,
            join.name(source));
  }

  protected final boolean isSpread(Slice key) {
    return !hotKeys.spreads().isEmpty() && hotKeys.indexOf(key.hash()) >= 0;
  }

  /** Tells the tally of a matched key's {@link #counts}. */
  protected final void noteKey(Slice key) {
    if (isSpread(key)) {
      output.tally().matches.addShare(key, counts);
    } else {
      output.tally().matches.addKey(key, counts);
    }
  }
}
