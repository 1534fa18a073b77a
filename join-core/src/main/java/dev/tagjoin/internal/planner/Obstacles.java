package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.option.Bloom;
import org.jspecify.annotations.Nullable;

/** Says why a technique would not be exact for a join. Each method returns null where it is. */
final class Obstacles {
  private final JoinSpec join;
  private final Needs needs;
  private final PlanningContext context;

  Obstacles(JoinSpec join, PlanningContext context) {
    this.join = join;
    needs = join.needs();
    this.context = context;
  }

  /** Returns what speaks against every strategy but sorted. */
  @Nullable String toHashing() {
    if (needs.delivery() == Needs.Delivery.KEY_BY_KEY) {
      return needsWholeKeys();
    }
    return join.mask(SourceSpec::sorted) != 0
        ? needs.subject() + " needs each key's rows in order"
        : null;
  }

  private String needsWholeKeys() {
    return needs.subject() + " needs each key's rows together";
  }

  @Nullable String toBroadcast(int probeSource) {
    if (toHashing() != null || !context.hasClient()) {
      return toHashing() != null ? toHashing() : "it needs a client that waits for the job";
    }
    if (context.leftInJob() && probeSource != 0) {
      return "the result so far is not there before the job";
    }
    if (!needs.hasProbeSide()) {
      // The client holds a lookup whole, so it can check one or pair its rows. Any other operator
      // of whole keys leaves rows for tasks to write.
      return join.onlyGroups() || needs.rowOrder() == Needs.RowOrder.NUMBERED
          ? null
          : needsWholeKeys();
    }
    if (join.hasUniqueKeys(probeSource)) {
      return "no single mapper could check that the keys of "
          + join.name(probeSource)
          + " are unique";
    }
    return context.takesLateRows() || !needs.writesWithout(probeSource)
        ? null
        : "no single mapper could tell which held rows have a partner in " + join.name(probeSource);
  }

  /** Returns what speaks against a strategy without a shuffle, unless that is asked for. */
  @Nullable String wishForShuffle(Tuning tuning, Machine machine) {
    boolean setsReducers =
        (tuning.reducers() > 0 || machine.reducers() > 0) && !context.leftInJob();
    return setsReducers
            || (tuning.pruning() == Bloom.ON && join.keyStyle().hasKey())
            || !tuning.hotKeys().isEmpty()
        ? "the tuning asks for a shuffle"
        : null;
  }

  /**
   * Returns whether the client can settle a source's rows once all tasks have said what they met.
   */
  boolean canSettleLate(int source) {
    return context.hasClient() && (context.takesLateRows() || !needs.writesAlone(source));
  }

  @Nullable String toPruning(int probeSource) {
    if (needs.delivery() != Needs.Delivery.PROBED
        && needs.delivery() != Needs.Delivery.WHOLE_MATCHED_KEYS) {
      return needs.subject() + " needs the keys without partners too";
    }
    if (!join.keyStyle().hasKey()) {
      return "the join has no key";
    }
    if (join.hasUniqueKeys(probeSource)) {
      return "it could hide a repeated key in " + join.name(probeSource);
    }
    if (context.leftInJob() && probeSource != 0) {
      return "the result so far is not there before the job";
    }
    return context.hasClient() ? null : "it needs a client that runs a job before this one";
  }

  @Nullable String toSpreading() {
    if (toHashing() != null) {
      return toHashing();
    }
    if (needs.spreading() == Spreading.Plain.NEVER) {
      return needsWholeKeys();
    }
    if (join.mask(SourceSpec::isGuessedUnique) != 0) {
      return "the sample shows no repeated key";
    }
    return needs.isPairwise() && !canSettleLate(0) && !canSettleLate(1)
        ? "no single reducer could tell which copied rows have a partner"
        : null;
  }
}
