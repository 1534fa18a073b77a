package dev.tagjoin.internal.plan.rule;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Strategy;
import java.util.List;

/**
 * Checks a table that gets changes in a pass of its own. That no key repeats, or that no versions
 * overlap, shows only where a key's rows meet, so the check would otherwise shuffle all columns of
 * all rows.
 */
record CheckKeysApart(TableSizes sizes) implements Rule {
  /** Changes that are this many times smaller than their table are likely to miss most keys. */
  private static final int SMALL_SHARE = 4;

  /**
   * Shuffling a smaller history takes less time than starting the jobs of the check and the filter.
   */
  private static final long MIN_HISTORY_BYTES = 32 << 20;

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.rewrite(
        node ->
            node instanceof Node.Keyed step && paysOff(step, plan.settings())
                ? step.withInputs(
                    List.of(new Node.CheckedApart(step.inputs().get(0)), step.inputs().get(1)))
                : node);
  }

  private boolean paysOff(Node.Keyed step, Settings tuning) {
    return switch (step.operation()) {
      case FOLD -> mayLookUp(tuning);
      case HISTORY -> mayPrune(step, tuning);
      case JOIN, COGROUP, COMPARE, MATCH -> false;
    };
  }

  private static boolean mayLookUp(Settings tuning) {
    Strategy strategy = tuning.get(Setting.STRATEGY, Strategy.class, Strategy.AUTO);
    return strategy == Strategy.BROADCAST
        || (strategy == Strategy.AUTO && !tuning.has(Setting.REDUCERS));
  }

  private boolean mayPrune(Node.Keyed step, Settings tuning) {
    if (step.options().has(Setting.AT) && !step.options().has(Setting.KEEP_MISSING)) {
      return false;
    }
    long table = sizes.bytes(step.scans().get(0));
    return switch (tuning.get(Setting.BLOOM, Bloom.class, Bloom.AUTO)) {
      case ON -> true;
      case OFF -> false;
      case AUTO ->
          table >= MIN_HISTORY_BYTES && sizes.bytes(step.scans().get(1)) * SMALL_SHARE <= table;
    };
  }
}
