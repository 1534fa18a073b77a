package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.option.Bloom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says why a technique would not be exact for a join. Each method returns null where it is. */
final class Obstacles {
  private final JoinSpec join;
  private final PlanningContext context;

  Obstacles(JoinSpec join, PlanningContext context) {
    this.join = join;
    this.context = context;
  }

  /** Against any strategy but sorted. */
  @Nullable String toHashing() {
    if (join.rule().yields() == MatchRule.Yield.GROUPS) {
      return "a cogroup needs each key's rows together";
    }
    return join.mask(SourceSpec::sorted) != 0 ? "the join needs each key's rows in order" : null;
  }

  @Nullable String toBroadcast(int streamed) {
    if (toHashing() != null || !context.hasClient()) {
      return toHashing() != null ? toHashing() : "it needs a client that waits for the job";
    }
    if (context.leftInJob() && streamed != 0) {
      return "the result so far is not there before the job";
    }
    if (join.rule().search() == MatchRule.Among.UNCANCELLED) {
      return "no single mapper could tell which rows of a repeated key cancel";
    }
    if (join.hasUniqueKeys(streamed)) {
      return "no single mapper could check that the keys of " + join.name(streamed) + " are unique";
    }
    return IntStream.range(0, join.size())
            .allMatch(source -> source == streamed || canSettleLate(source))
        ? null
        : "no single mapper could tell which held rows have a partner in " + join.name(streamed);
  }

  /** Against any strategy without a shuffle, unless it is asked for. */
  @Nullable String wishForShuffle(Tuning tuning, Machine machine) {
    boolean setsReducers =
        (tuning.reducers() > 0 || machine.reducers() > 0) && !context.leftInJob();
    return setsReducers
            || (tuning.pruning() == Bloom.ON && join.keyStyle() != KeyStyle.NONE)
            || !tuning.hotKeys().isEmpty()
        ? "the tuning asks for a shuffle"
        : null;
  }

  /** Whether the client can settle a source's rows once all tasks have said what they met. */
  boolean canSettleLate(int source) {
    return context.hasClient() && (context.takesLateRows() || !join.writesAlone(source));
  }

  @Nullable String toPruning(int streamed) {
    if (join.rule().yields() == MatchRule.Yield.GROUPS) {
      return "a cogroup needs the keys without partners too";
    }
    if (join.keyStyle() == KeyStyle.NONE) {
      return "the join has no key";
    }
    if (join.needsWholeKeys(streamed)) {
      return "it could hide a repeated key in " + join.name(streamed);
    }
    if (context.leftInJob() && streamed != 0) {
      return "the result so far is not there before the job";
    }
    return context.hasClient() ? null : "it needs a client that runs a job before this one";
  }

  @Nullable String toSpreading() {
    if (toHashing() != null) {
      return toHashing();
    }
    if (join.rule().search() == MatchRule.Among.SINGLE) {
      return "the sample shows no repeated key";
    }
    return join.rule().isPairwise() && !canSettleLate(0) && !canSettleLate(1)
        ? "no single reducer could tell which copied rows have a partner"
        : null;
  }
}
