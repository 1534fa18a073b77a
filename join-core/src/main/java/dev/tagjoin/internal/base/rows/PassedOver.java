package dev.tagjoin.internal.base.rows;

/** The records that a reader counts and does not hand over. */
public enum PassedOver {
  /** Rows that statistics showed a filter would drop. */
  RULED_OUT,
  COMMENT,
  /** Rows of separators alone. */
  EMPTY_ROW
}
