package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.buildside.KeyedColumns;
import dev.tagjoin.internal.buildside.RowEncoder;
import dev.tagjoin.internal.buildside.SerializedRows;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowType;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one step of a join computes. Source 0 is the left one.
 *
 * @param refinement null if the operator's rows go on as they are
 * @param link in a chain's later step, how the result so far becomes source 0
 * @param label the step's folder among the side outputs, such as "step2"; empty outside a chain
 */
public record JoinSpec(
    List<SourceSpec> sources,
    Operator operator,
    @Nullable Refinement refinement,
    KeyStyle keyStyle,
    Checks checks,
    @Nullable ChainLink link,
    String label)
    implements Serializable {
  /** Sets of sources are the bits of an int. */
  public static final int MAX_SOURCES = 30;

  public int size() {
    return sources.size();
  }

  /** Returns the label of the step with this index, among so many. */
  public static String label(int index, int steps) {
    return steps == 1 ? "" : "step" + (index + 1);
  }

  /** Returns a source as a message names it. */
  public String name(int source) {
    return sources.get(source).name()
        + (link == null ? "" : " of " + label.replace("step", "step "));
  }

  public Needs needs() {
    return operator.needs(sources);
  }

  /** Returns whether one pass over the files can serve both sources. */
  public boolean sharesFiles(int source, int other) {
    return sources.get(source).input().sharesFilesWith(sources.get(other).input());
  }

  /** Returns whether one pass over the files can serve any two sources. */
  public boolean hasMixedInput() {
    return IntStream.range(0, size())
        .anyMatch(
            source -> IntStream.range(0, source).anyMatch(other -> sharesFiles(source, other)));
  }

  /** Returns the bits of the sources that pass the test. */
  public int mask(Predicate<SourceSpec> test) {
    int mask = 0;
    for (int source = 0; source < size(); source++) {
      mask |= test.test(sources.get(source)) ? 1 << source : 0;
    }
    return mask;
  }

  /**
   * Returns the bits of the sources whose keys must not repeat. Along an axis keys may repeat, and
   * the operator counts partners instead.
   */
  public int uniqueKeys() {
    return needs().hasAxis() ? 0 : mask(SourceSpec::mustBeUnique);
  }

  public boolean hasUniqueKeys(int source) {
    return (uniqueKeys() >> source & 1) != 0;
  }

  /** Returns whether the step writes no row, and groups them by key only for their checks. */
  public boolean onlyGroups() {
    return operator == OneSource.CHECK;
  }

  public Tally newTally() {
    return new Tally(size(), !needs().isPairwise());
  }

  /** Returns an empty store of a source's shuffled rows, whose caller watches its memory. */
  public SerializedRows rowsInMemory(int source) {
    return new SerializedRows(rowType(source), needs().isPairwise(), null, Long.MAX_VALUE);
  }

  /** Starts one thread's work on a source's batches as plain columns. */
  public KeyedColumns keyedColumns(int source) {
    return new KeyedColumns(
        keyStyle.isWhole() ? Layout.WHOLE : Layout.BYTES,
        needs().isPairwise() || sources.get(source).sorted(),
        rowType(source));
  }

  /** Starts one thread's encoding of a source's rows one by one. */
  public RowEncoder rowEncoder(int source) {
    return new RowEncoder(rowType(source), needs().isPairwise(), needs().needsPlace(source));
  }

  public RowType rowType(int source) {
    return sources.get(source).input().rowType();
  }
}
