package dev.tagjoin.internal.step;

import dev.tagjoin.option.Direction;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How an operator lets an exchange share a hot key among several reducers. */
public sealed interface Spreading extends Serializable {
  /** The ways without settings. */
  enum Plain implements Spreading {
    /** A key's rows must stay together. */
    NEVER,
    /** Rows are shared out by a hash of their order, the value that ranks them within their key. */
    BY_ORDER
  }

  /**
   * One source's rows are dealt out to the shards, and the other sources' rows are copied to each.
   *
   * @param sources the bits of the sources that may be dealt out
   * @param axis null unless the rows lie on an axis
   */
  record Dealt(int sources, @Nullable Axis axis) implements Spreading {}

  /**
   * What an exchange must know of an axis to cut a key into ranges of it.
   *
   * @param mayCut false if the operator checks that no two build rows have one value, and so must
   *     see them together
   * @param nearest where a left row looks for its nearest right row; null for intervals
   * @param writesPairs whether the result grows with the pairs, which then justify more copies
   * @param testsPairs whether conditions make the operator visit every pair that overlaps
   */
  record Axis(boolean mayCut, @Nullable Direction nearest, boolean writesPairs, boolean testsPairs)
      implements Serializable {}
}
