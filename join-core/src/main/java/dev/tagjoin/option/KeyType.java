package dev.tagjoin.option;

/** How a table's key column is read. The output keeps the original spelling. */
public enum KeyType {
  /** Exact text. */
  TEXT,
  /** An exact decimal: 42, 0042 and 42.0 are one key. */
  NUMBER,
  /** A date or time, in ISO-8601 or the table's date format. */
  DATE
}
