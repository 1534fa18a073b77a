package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.option.JoinType;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one step of a join computes. Source 0 is the left one.
 *
 * @param link in a chain's later step, how the result so far becomes source 0
 * @param label the step's folder among the side outputs, such as "step2"; empty outside a chain
 */
public record JoinSpec(
    List<SourceSpec> sources,
    JoinType type,
    MatchRule rule,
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

  /** The label of the step with this index, among so many. */
  public static String label(int index, int steps) {
    return steps == 1 ? "" : "step" + (index + 1);
  }

  /** A source as a message names it. */
  public String name(int source) {
    return sources.get(source).name()
        + (link == null ? "" : " of " + label.replace("step", "step "));
  }

  /** Whether any row of this source can be written without a partner beside it. */
  public boolean writesAlone(int source) {
    return keepsLoneRows(source)
        || (source == 0 && rule.yields() == MatchRule.Yield.MATCHED_LEFT_ROWS);
  }

  /** Whether one pass over the files can serve both sources. */
  public boolean sharesFiles(int source, int other) {
    return sources.get(source).format().sharesFilesWith(sources.get(other).format());
  }

  /** Whether that holds for any two. */
  public boolean hasMixedInput() {
    return IntStream.range(0, size())
        .anyMatch(
            source -> IntStream.range(0, source).anyMatch(other -> sharesFiles(source, other)));
  }

  /** The bits of the sources that pass the test. */
  public int mask(Predicate<SourceSpec> test) {
    int mask = 0;
    for (int source = 0; source < size(); source++) {
      mask |= test.test(sources.get(source)) ? 1 << source : 0;
    }
    return mask;
  }

  /** Whether a row of this source is written when it has no partner. */
  public boolean keepsLoneRows(int source) {
    return switch (rule.yields()) {
      case COMBINATIONS -> (mask(SourceSpec::required) & ~(1 << source)) == 0;
      case MATCHED_LEFT_ROWS, GROUPS -> false;
      case UNMATCHED_LEFT_ROWS -> source == 0;
    };
  }

  /** The bits of the sources whose keys must not repeat. */
  public int uniqueKeys() {
    return rule.hasAxis() ? 0 : mask(SourceSpec::unique);
  }

  /**
   * Whether a row of this source fails the join if it has two partners along the axis. That is what
   * it means there for the other source to be unique, whose keys may repeat.
   */
  public boolean expectsOnePartner(int source) {
    return rule.hasAxis() && sources.get(1 - source).unique();
  }

  public boolean hasUniqueKeys(int source) {
    return (uniqueKeys() >> source & 1) != 0;
  }

  /** Whether a key's rows of this source must be seen together, even if it arrives last. */
  public boolean needsWholeKeys(int source) {
    return hasUniqueKeys(source) || rule.search() == MatchRule.Among.UNCANCELLED;
  }

  public RowType rowType(int source) {
    return sources.get(source).format().rowType();
  }
}
