package dev.tagjoin.bench.data;

import java.util.Locale;

/** A pair of files to join. The right one is the smaller, and its key is unique and first. */
public enum Workload {
  /** 10 M employees spread evenly over 1 M locations. */
  NARROW(Staff.KEY_COLUMN, new Staff(10_000_000, 1_000_000, KeyDistribution::uniform)),
  /** TPC-H {@code lineitem} and {@code orders}. */
  WIDE(1, TpchTables::generate),
  /** As narrow, but the n-th largest location has 1/n of the staff of the largest. */
  SKEWED(Staff.KEY_COLUMN, new Staff(10_000_000, 1_000_000, KeyDistribution::zipf)),
  /** 10 M employees, of whom 1% work at one of the 100,000 listed locations. */
  SELECTIVE(Staff.KEY_COLUMN, new Staff(10_000_000, 100_000, KeyDistribution::onePercentListed)),
  /** 1 M employees with 400-letter names, half of them at one of 100,000 locations. */
  HOT(Staff.KEY_COLUMN, new Staff(1_000_000, 100_000, 400, KeyDistribution::halfOnOneKey)),
  /** Five employees and three locations. */
  TINY(Staff.KEY_COLUMN, new Staff(5, 3, KeyDistribution::uniform));

  private final int leftKeyColumn;

  @SuppressWarnings("ImmutableEnumChecker") // Generators keep no state.
  private final Generator generator;

  Workload(int leftKeyColumn, Generator generator) {
    this.leftKeyColumn = leftKeyColumn;
    this.generator = generator;
  }

  /** Returns the left file's key column, counted from 1. */
  public int leftKeyColumn() {
    return leftKeyColumn;
  }

  Generator generator() {
    return generator;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
