package dev.tagjoin.internal.base.spec;

import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What makes rows partners, and what becomes of them.
 *
 * @param tolerance the farthest that an as-of partner may be
 */
public record MatchRule(
    Yield yields,
    Pick pick,
    @Nullable PairCondition condition,
    @Nullable Direction asOf,
    @Nullable BigDecimal tolerance)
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

  /** Which of its partners a left row takes. */
  public enum Pick {
    ALL,
    FIRST,
    LAST
  }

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
    return pick != Pick.ALL || asOf != null;
  }

  /** Whether rows of one key can differ in having a partner. */
  public boolean isPairwise() {
    return condition != null || choosesOne();
  }
}
