package dev.tagjoin.internal.column;

import dev.tagjoin.internal.operator.Refinement;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.type.ValueRule;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a step's two sides are compared, and how.
 *
 * @param key the key's columns, to name an example
 * @param left the presence of each input before the right one
 */
record ComparisonPlan(
    List<Pair> pairs, List<Side> key, List<Carried> left, Carried right, boolean changedOnly)
    implements Serializable {
  /**
   * Stands for the vector that a {@link RowComparator} adds, which names the columns that differ.
   */
  static final Carried CHANGED = new Carried.Appended(0);

  /** Returns the comparison of batches that have these vectors. */
  Refinement over(Projection.Part rows) {
    return counts -> new RowComparator(this, rows.vectors(), counts.changes)::compare;
  }

  /**
   * A column that both sides have.
   *
   * @param isAlike whether equal cells are equal values, so that only the others need a closer look
   * @param margin null unless close values agree
   */
  record Pair(String name, Side left, Side right, boolean isAlike, @Nullable Distance margin)
      implements Serializable {}

  /** A column of one side. A row has the value of the first source whose input is present. */
  record Side(List<Source> sources) implements Serializable {}

  /**
   * A column of an input.
   *
   * @param ordinal how it is read for a margin
   */
  record Source(Carried.Value value, Carried presence, ValueRule rule, @Nullable ValueRule ordinal)
      implements Serializable {}
}
