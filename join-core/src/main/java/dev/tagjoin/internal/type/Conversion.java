package dev.tagjoin.internal.type;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;

/** Makes a cell of one type out of one of another, in one thread. */
public interface Conversion {
  /**
   * Appends the new cell, or returns false for a null. It may move the view.
   *
   * @throws IllegalArgumentException if the new type cannot hold the value. The message goes on
   *     from "its value in the column".
   */
  boolean apply(Slice cell, ByteBuilder out);
}
