package dev.tagjoin.internal.plan;

/** What a run is for. All are joins on the same engine. */
public enum Operation {
  JOIN,
  /** Writes the rows in which two tables differ. */
  DIFF,
  /** Writes a table after a feed of changes. */
  APPLY
}
