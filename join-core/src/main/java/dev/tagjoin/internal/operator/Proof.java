package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.buildside.BuildSide;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * Shows from a few columns of a table, held by key in memory, that a check of the table would pass.
 * That spares the check its shuffle. A proof that fails says nothing: the check then runs, and
 * names the fault if there is one.
 */
public interface Proof {
  /** Returns the table's columns that the held rows must have, in this order. */
  List<Integer> columns();

  /**
   * Returns true only if the check would pass.
   *
   * @param sides gives each thread its own view of the held rows. Their index is empty if no key
   *     repeats.
   * @param rows how many rows are held
   */
  boolean holds(Supplier<BuildSide> sides, int rows) throws IOException;
}
