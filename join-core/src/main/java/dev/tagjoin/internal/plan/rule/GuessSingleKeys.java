package dev.tagjoin.internal.plan.rule;

import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.step.Uniqueness;

/**
 * Guesses that no key of a comparison repeats, as is usual. The comparison is then a plain full
 * join, which needs no whole keys and so may run as a lookup.
 */
record GuessSingleKeys() implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.rewrite(
        node ->
            node instanceof Node.Keyed step
                    && step.operation() == Operation.COMPARE
                    && plan.guesses().allows(Guess.SINGLE_KEYS)
                    && !step.has(Setting.HOT_KEY)
                ? step.withInputs(step.inputs().stream().map(GuessSingleKeys::guessed).toList())
                : node);
  }

  private static Node guessed(Node input) {
    return input.first(Node.Unique.class).isPresent()
        ? input
        : new Node.Unique(input, Uniqueness.GUESSED);
  }
}
