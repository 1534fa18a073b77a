package dev.tagjoin.internal.engine.match;

import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.engine.hold.Envelope;
import dev.tagjoin.internal.engine.hold.Group;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the held rows that a streamed row could be paired with, in a join that pairs single rows.
 */
interface Candidates {
  /** Starts a search among the group's rows. */
  void start(Group group, Envelope streamed) throws IOException;

  /** The next candidate, until the next call; null if there is none. */
  @Nullable Envelope next() throws IOException;

  /** The current candidate's id. */
  int id();

  /** Hears that the current candidate has found its first partner. */
  default void firstMet() throws IOException {}

  /** Lets the rest of this search leave out the rows that have a partner already. */
  default void skipMet() {}

  /**
   * Does what a search of this group would do first, so that later ones change nothing that tasks
   * share.
   */
  default void prepare(Group group) throws IOException {}

  /** The search of a join; null if it pairs whole keys. */
  static @Nullable Candidates of(MatchRule rule, int held) {
    if (rule.search() instanceof MatchRule.AsOf asOf) {
      return new ClosestRow(asOf, held);
    }
    return switch ((MatchRule.Among) rule.search()) {
      case ALL -> rule.condition() == null ? null : new AllRows(held);
      case FIRST, LAST -> new RowsInOrder(held, rule.search() == MatchRule.Among.LAST);
      case OVERLAPPING -> new OverlappingRows(held, rule.yields() != MatchRule.Yield.COMBINATIONS);
    };
  }
}
