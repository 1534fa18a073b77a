package dev.tagjoin.internal.engine.match;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.engine.hold.Group;
import java.io.IOException;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/** Matches two sources row by row: under a condition, as a first or last match, or as of a time. */
final class PairMatcher {
  private final MatchRule rule;
  private final Outcomes outcomes;
  private final int streamed;
  private final int held;
  private final @Nullable Timeline asOf;
  private final @Nullable Slice[] pair = new Slice[2];

  PairMatcher(MatchRule rule, int streamed, Outcomes outcomes, @Nullable Timeline asOf) {
    this.rule = rule;
    this.outcomes = outcomes;
    this.streamed = streamed;
    this.held = 1 - streamed;
    this.asOf = asOf;
  }

  void stream(Group group, Slice key, Slice row) throws IOException, InterruptedException {
    IntBuffer hits = group.hits(held);
    pair[streamed] = row;
    long partners = 0;
    if (asOf == null) {
      Group.Cursor candidates = group.rows(held);
      while ((partners == 0 || !rule.choosesOne()) && (pair[held] = candidates.next()) != null) {
        outcomes.step();
        if (holds(key)) {
          partners++;
          paired(key, hits, candidates.id());
        }
      }
    } else {
      Timeline.Candidate found = asOf.find(group);
      if (found != null) {
        partners++;
        pair[held] = found.row();
        paired(key, hits, found.id());
      }
    }
    settle(streamed, key, row, partners);
  }

  private boolean holds(Slice key) {
    try {
      return rule.condition() == null
          || rule.condition().holds(requireNonNull(pair[0]), requireNonNull(pair[1]));
    } catch (Exception e) {
      throw outcomes.failedOn(key, e);
    }
  }

  private void paired(Slice key, IntBuffer hits, int id) throws IOException, InterruptedException {
    hits.put(id, IntMath.saturatedAdd(hits.get(id), 1));
    if (rule.yields() == MatchRule.Yield.COMBINATIONS) {
      outcomes.write(key, pair);
    }
  }

  void finish(Group group) throws IOException, InterruptedException {
    IntBuffer hits = group.hits(held);
    Group.Cursor rows = group.rows(held);
    for (Slice row = rows.next(); row != null; row = rows.next()) {
      outcomes.step();
      settle(held, group.key(), row, hits.get(rows.id()));
    }
  }

  private void settle(int source, Slice key, Slice row, long partners)
      throws IOException, InterruptedException {
    if (partners == 0) {
      outcomes.unmatched(source, key, row);
      return;
    }
    outcomes.tally().sources[source].matched++;
    if (source == 0) {
      outcomes.tally().matches.addLeftRows(1, partners);
      if (rule.yields() == MatchRule.Yield.MATCHED_LEFT_ROWS) {
        outcomes.writeAlone(0, key, row);
      }
    }
  }
}
