package dev.tagjoin.internal.connector.scan;

/** What the stored rows of a table say about the types of their values. */
public enum Typing {
  /** Every value is a field of delimited text, which may spell any type. */
  NONE,

  /** Each value shows its own kind, as in JSON, so the type of a column is a guess. */
  GUESSED,

  /** The table declares the type of each column. */
  DECLARED
}
