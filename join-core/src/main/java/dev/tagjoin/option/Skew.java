package dev.tagjoin.option;

/** Whether the planner looks for keys that would overload one reducer. */
public enum Skew {
  /** Searches a sample, and spreads the keys that it finds. */
  AUTO,
  /** Spreads only the keys that are named. */
  OFF
}
