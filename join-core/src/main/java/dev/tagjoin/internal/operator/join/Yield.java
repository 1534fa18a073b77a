package dev.tagjoin.internal.operator.join;

import dev.tagjoin.option.JoinType;

/** Says which rows a join writes. */
public enum Yield {
  /** It writes every combination of partners, and lone rows that no required source forbids. */
  COMBINATIONS,
  MATCHED_LEFT_ROWS,
  UNMATCHED_LEFT_ROWS,
  /** It only counts, for an operator that writes its own rows. */
  NOTHING;

  public static Yield of(JoinType type) {
    return switch (type) {
      case SEMI -> MATCHED_LEFT_ROWS;
      case ANTI -> UNMATCHED_LEFT_ROWS;
      default -> COMBINATIONS;
    };
  }
}
