package dev.tagjoin.internal.operator.match;

import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import java.math.BigDecimal;
import java.util.List;

/**
 * Applies one rule of a match. Its result is that of sorting all candidate pairs by their distances
 * and their rows' places in the inputs, and taking each whose rows are both still free.
 *
 * <p>Each row comes with a {@link TestedValues} as its order. A written batch has the columns of
 * both sides, and then the two of its {@link Outcome}.
 *
 * @param number counts the rules from 1
 * @param tests the rule's conditions, of which those of distances come first
 * @param mayCut whether a hot key may be cut into ranges of the first distance's values. The rows
 *     that depend on another range are then left {@linkplain Outcome#OPEN open}.
 */
public record RuleOperator(int number, List<Criterion> tests, boolean mayCut) implements Operator {
  private static final BigDecimal WHOLE = BigDecimal.valueOf(100);

  /**
   * Returns whether the keys of a rule with these tests can be cut. Past a share of 100%, a farther
   * left row may reach a right row that a nearer one does not, so no range could tell what it
   * lacks.
   */
  public static boolean canCut(List<Criterion> tests) {
    return !tests.isEmpty()
        && tests.get(0) instanceof Criterion.Near near
        && (near.distance().unit() != Distance.Unit.PERCENT
            || near.distance().amount().compareTo(WHOLE) <= 0);
  }

  @Override
  public Needs needs(List<SourceSpec> sources) {
    return new Needs(
        "a match",
        Needs.Delivery.WHOLE_KEYS,
        Needs.RowOrder.NUMBERED,
        0,
        null,
        mayCut
            ? new Spreading.Dealt(0, new Spreading.Axis(true, null, false, false))
            : Spreading.Plain.NEVER,
        0b11,
        0b11);
  }

  @Override
  public Matcher start(PlannedStep step, MatchOutput output) {
    return new RuleMatcher(this, step, output);
  }
}
