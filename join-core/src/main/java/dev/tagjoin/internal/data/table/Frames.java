package dev.tagjoin.internal.data.table;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Varints;

/** Writes a {@linkplain Cells framed cell} whose length is known only once it is written. */
public final class Frames {
  private Frames() {}

  /** Starts a cell, and returns what {@link #end} needs. */
  public static int begin(ByteBuilder out) {
    out.write(0);
    return out.length();
  }

  public static void end(int start, ByteBuilder out) {
    int length = out.length() - start;
    int more = Varints.size(length + 1) - 1;
    byte[] bytes = out.reserve(more);
    if (more > 0) {
      System.arraycopy(bytes, start, bytes, start + more, length);
      out.setLength(out.length() + more);
    }
    Varints.write(bytes, start - 1, length + 1);
  }
}
