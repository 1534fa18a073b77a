package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.TableTarget;
import dev.tagjoin.internal.operator.OneSource;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.Proof;
import dev.tagjoin.internal.operator.Refinement;
import dev.tagjoin.internal.operator.compare.CompareOperator;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.plan.Rules;
import dev.tagjoin.internal.type.Column;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an operator adds to the binding of a step's tables. {@link TableBinding} asks it. The
 * defaults are those of a join.
 */
interface OperatorBinding {
  OperatorBinding JOIN = new OperatorBinding() {};

  /** If the result takes the place of the first table, see {@link TableTarget#keepFormOf}. */
  default Map<Integer, Column> keepForm(LogicalPlan plan, TableTarget target) throws IOException {
    return Map.of();
  }

  /** Returns the columns that are written, given those that the user chose. */
  default List<ResultColumn> result(List<ResultColumn> chosen, TableTarget target)
      throws IOException {
    return chosen;
  }

  /** Returns the vectors of the batches that the last step writes. */
  default Projection.Part written(Projection projection) {
    return projection.after(projection.lastStep());
  }

  /**
   * Returns what orders a side's rows within a key; null if the operator needs no order of its own.
   */
  default @Nullable Expression order(int side) throws IOException {
    return null;
  }

  /** Returns how a side's rows get their key and their order, given how they get the key. */
  default KeyForm form(int side, KeyForm keyed) {
    return keyed;
  }

  /** Returns what sees the rows that the operator writes; null if nothing does. */
  default @Nullable Refinement refinement() {
    return null;
  }

  /** Returns the rules of a match, given the step that applies the first; else null. */
  default @Nullable Rules rules(Request.Step first) {
    return null;
  }

  /** Returns the columns of a side that its computed vectors read. */
  default Set<Integer> columnsRead(int side) {
    return Set.of();
  }

  /** Returns the columns of the inputs that play no part, for the report. */
  default List<String> unusedColumns() {
    return List.of();
  }

  /**
   * Returns whether text that goes into a text result keeps its null tokens as they are spelled.
   */
  default boolean staysText() {
    return true;
  }

  default Operator operator(TableStep step, Conditions conditions, TableOutput output) {
    return step.node.asJoin(conditions.onCandidates());
  }

  /** Returns what checks the keys and the order of the first table, in a pass of its own. */
  default Operator check() {
    return OneSource.CHECK;
  }

  /** Returns what may spare the {@linkplain #check check} its shuffle; null if nothing does. */
  default @Nullable Proof proof() {
    return null;
  }

  /** Binds a comparison. If no key repeats, no rows need to cancel, and a full join is enough. */
  static OperatorBinding compare(TableStep step) {
    if (step.node.inputs().stream().allMatch(input -> input.first(Node.Unique.class).isPresent())) {
      return JOIN;
    }
    return new OperatorBinding() {
      @Override
      public Expression order(int side) throws IOException {
        return requireNonNull(step.pairing).fingerprint(side);
      }

      @Override
      public Operator operator(TableStep own, Conditions conditions, TableOutput output) {
        return CompareOperator.INSTANCE;
      }
    };
  }
}
