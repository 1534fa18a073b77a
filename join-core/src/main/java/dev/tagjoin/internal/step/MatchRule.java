package dev.tagjoin.internal.step;

import dev.tagjoin.internal.operator.join.PairCondition;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What makes the rows of one key partners, and what becomes of them.
 *
 * @param condition narrows the candidates further
 */
public record MatchRule(Yield yields, Search search, @Nullable PairCondition condition)
    implements Serializable {
  /** What is written. */
  public enum Yield {
    /** Every combination of partners, and lone rows that no required source forbids. */
    COMBINATIONS,
    MATCHED_LEFT_ROWS,
    UNMATCHED_LEFT_ROWS,
    /** Whatever the user's function makes of each key's rows. */
    GROUPS;

    public static Yield of(JoinType type) {
      return switch (type) {
        case SEMI -> MATCHED_LEFT_ROWS;
        case ANTI -> UNMATCHED_LEFT_ROWS;
        default -> COMBINATIONS;
      };
    }
  }

  /** Which rows of its key are a row's candidates. */
  public sealed interface Search extends Serializable {}

  /** The searches without settings. */
  public enum Among implements Search {
    ALL,
    /** The same, on the guess that no key with partners repeats. */
    SINGLE,
    /** The right rows in their order, up to the first partner. */
    FIRST,
    /** The same from the end. */
    LAST,
    /** Those whose interval or point shares a point with the row's. */
    OVERLAPPING,
    /**
     * Rows with an equal order cancel one for one. If one is left on each side, they are partners.
     */
    UNCANCELLED
  }

  /**
   * The one right row that is closest in time.
   *
   * @param tolerance the farthest that it may be
   * @param strict whether an equal time does not count
   */
  public record AsOf(Direction direction, @Nullable BigDecimal tolerance, boolean strict)
      implements Search {}

  public static boolean isRequired(JoinType type, int source) {
    return switch (type) {
      case LEFT -> source == 0;
      case RIGHT -> source == 1;
      case FULL -> false;
      default -> true;
    };
  }

  /** Whether a left row chooses one partner from the right rows in order. */
  public boolean choosesOne() {
    return search == Among.FIRST || search == Among.LAST || search instanceof AsOf;
  }

  /** Whether rows have a place on an axis of numbers or times. */
  public boolean hasAxis() {
    return search == Among.OVERLAPPING || search instanceof AsOf;
  }

  /** Whether rows of one key can differ in having a partner. */
  public boolean isPairwise() {
    return condition != null || (search != Among.ALL && search != Among.SINGLE);
  }

  /** Whether this source's rows need their place in the input, to settle a tie in their order. */
  public boolean needsPlace(int source) {
    return search == Among.UNCANCELLED || (source == 1 && choosesOne());
  }
}
