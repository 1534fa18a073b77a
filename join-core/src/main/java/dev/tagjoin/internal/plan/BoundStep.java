package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.Refinement;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Skew;
import dev.tagjoin.option.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a binding makes of a step once it has looked at the inputs.
 *
 * @param inputs the sources, without the result so far
 * @param link null in the first step
 */
public record BoundStep(
    List<SourceSpec> sources,
    List<Request.Input> inputs,
    Operator operator,
    @Nullable Refinement refinement,
    Key key,
    @Nullable ChainLink link) {

  /**
   * The step's key.
   *
   * @param leftColumns the names of the columns by which the left side is matched
   * @param encoder gives the stored bytes of a key that the user named by its parts
   */
  public record Key(KeyStyle style, List<String> leftColumns, Function<List<?>, byte[]> encoder) {}

  /** Returns it as the plan's step of this index, with that step's checks and tuning. */
  public Request.Step asStep(LogicalPlan plan, int index) {
    Node.Keyed node = plan.steps().get(index);
    List<SourceSpec> checked = new ArrayList<>(sources);
    for (int source = 0; source < checked.size(); source++) {
      Node input = node.inputs().get(source);
      if (input.first(Node.CheckedApart.class).isEmpty()) {
        checked.set(source, checked.get(source).with(input.uniqueness()));
      }
    }
    JoinSpec join =
        new JoinSpec(
            List.copyOf(checked),
            operator,
            refinement,
            key.style,
            checks(plan, index),
            link,
            JoinSpec.label(index, plan.steps().size()));
    return new Request.Step(
        join,
        inputs,
        key.leftColumns,
        tuning(plan.settings(), node.settings()),
        node.operation().given(node.settings()).mentions());
  }

  private static Checks checks(LogicalPlan plan, int index) {
    Node.Keyed node = plan.steps().get(index);
    return new Checks(
        plan.maxBadRows(),
        limitOn(node.inputs().get(0)),
        index == plan.steps().size() - 1 ? limitOn(plan.root()) : Checks.NO_LIMIT,
        node.has(Setting.MANY_TO_MANY),
        plan.vocabulary());
  }

  private static long limitOn(Node rows) {
    return rows.first(Node.AtMost.class).map(Node.AtMost::most).orElse(Checks.NO_LIMIT);
  }

  private Tuning tuning(Settings run, Settings step) {
    return new Tuning(
        run.get(Setting.STRATEGY, Strategy.class, Strategy.AUTO),
        step.list(Setting.PRIMARY, Integer.class),
        run.get(Setting.BLOOM, Bloom.class, Bloom.AUTO),
        run.get(Setting.SKEW, Skew.class, Skew.AUTO) == Skew.AUTO,
        step.values().get(Setting.HOT_KEY).stream()
            .map(parts -> key.encoder.apply((List<?>) parts))
            .toList(),
        run.get(Setting.REDUCERS, Integer.class, 0),
        run.get(Setting.SPLIT_SIZE, Long.class, 0L),
        run.get(Setting.MEMORY, Long.class, 0L));
  }
}
