package dev.tagjoin.internal.data.table;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import org.jspecify.annotations.Nullable;

/** Lets the parts of a table differ in a column's type, where one type holds all their values. */
public final class Widening {
  private Widening() {}

  /** The narrowest type that holds every value of both exactly, or null. */
  public static @Nullable Type common(Type a, Type b) {
    return a.equals(b) ? a : null;
  }

  /** How a cell becomes one of a wider type; null if its bytes stay as they are. */
  public static @Nullable Conversion conversion(Type from, Type to) {
    return null;
  }

  /** Appends the wider cell. */
  public interface Conversion {
    void apply(Slice cell, ByteBuilder out);
  }
}
