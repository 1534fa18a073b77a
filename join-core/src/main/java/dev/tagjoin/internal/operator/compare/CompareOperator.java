package dev.tagjoin.internal.operator.compare;

import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import java.util.List;

/** Lets the equal rows of two sources cancel, and writes the others as a full join would. */
public enum CompareOperator implements Operator {
  INSTANCE;

  /** A row's order is its fingerprint, so equal rows meet if a hot key is spread by order. */
  @Override
  public Needs needs(List<SourceSpec> sources) {
    return new Needs(
        "a comparison",
        Needs.Delivery.WHOLE_KEYS,
        Needs.RowOrder.RANKED,
        0b11,
        null,
        Spreading.Plain.BY_ORDER,
        0b11,
        0b11);
  }

  @Override
  public Matcher start(PlannedStep step, MatchOutput output) {
    return new CancellingMatcher(step, output);
  }
}
