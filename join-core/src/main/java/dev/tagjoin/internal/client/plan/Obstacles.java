package dev.tagjoin.internal.client.plan;

import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.base.spec.Request;
import dev.tagjoin.internal.base.spec.SourceSpec;
import dev.tagjoin.internal.base.wording.Setting;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says why a technique would not be exact for a join. Each method returns null where it is. */
final class Obstacles {
  private final JoinSpec join;
  private final boolean writesUnmatched;
  private final boolean hasClient;

  Obstacles(Request request, boolean hasClient) {
    this.join = request.join();
    this.writesUnmatched = request.handling().unmatched() != null;
    this.hasClient = hasClient;
  }

  /** Against any strategy but sorted. */
  @Nullable String toHashing() {
    if (join.rule().yields() == MatchRule.Yield.GROUPS) {
      return "a cogroup needs each key's rows together";
    }
    if (join.rule().asOf() != null) {
      return "an as-of join needs each key's rows in time order";
    }
    return IntStream.range(0, join.size()).anyMatch(join::isOrdered)
        ? "the join needs each key's rows in order"
        : null;
  }

  @Nullable String toBroadcast(int streamed) {
    if (toHashing() != null || !hasClient) {
      return toHashing() != null ? toHashing() : "it needs a client that waits for the job";
    }
    SourceSpec source = join.sources().get(streamed);
    if (!source.required()
        || (streamed != 0 && join.rule().yields() != MatchRule.Yield.COMBINATIONS)) {
      return "no single mapper could tell which held rows have a partner in " + source.name();
    }
    if (source.unique()) {
      return "no single mapper could check that the keys of " + source.name() + " are unique";
    }
    return writesUnmatched
        ? "no single mapper could tell which held rows belong in " + Setting.UNMATCHED
        : null;
  }

  @Nullable String toPruning(int streamed) {
    if (join.rule().yields() == MatchRule.Yield.GROUPS) {
      return "a cogroup needs the keys without partners too";
    }
    if (join.sources().get(streamed).unique()) {
      return "it could hide a repeated key in " + join.name(streamed);
    }
    return hasClient ? null : "it needs a client that runs a job before this one";
  }

  @Nullable String toSpreading() {
    if (toHashing() != null) {
      return toHashing();
    }
    return join.rule().isPairwise()
        ? "under a condition, no single reducer could tell which copied rows have a partner"
        : null;
  }
}
