package dev.tagjoin.internal.connector.orc;

import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.PrimitiveIterator;

/** Decodes the values of a column in one stripe. Its streams hold nothing for a null. */
interface ValueDecoder {
  /** The next values, until the next call. */
  Vector read(int count) throws IOException;

  /** Goes to the start of a row group, and takes its streams' numbers from the group's place. */
  void seek(PrimitiveIterator.OfLong place) throws IOException;
}
