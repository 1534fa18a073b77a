package dev.tagjoin.option;

/** Which rows a join keeps. */
public enum JoinType {
  /** Matching rows only. */
  INNER,
  /** Matching rows, and left rows without a partner. */
  LEFT,
  /** Matching rows, and right rows without a partner. */
  RIGHT,
  /** Matching rows, and rows of any side without a partner. */
  FULL,
  /** Each left row that has a partner, once. */
  SEMI,
  /** Each left row that has no partner, as {@code NOT EXISTS} does. */
  ANTI
}
