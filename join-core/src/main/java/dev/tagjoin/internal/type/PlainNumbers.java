package dev.tagjoin.internal.type;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.vector.VectorBuilder;

/** Puts the usual numbers into one type without the detour of a {@linkplain Casts cast}. */
public final class PlainNumbers {
  // The type stores a number of this scale as its digits, if those lie in this range. The scale is
  // -1 if the type stores no number as plain digits.
  private final int scale;
  private final long least;
  private final long greatest;

  private PlainNumbers(int scale, long least, long greatest) {
    this.scale = scale;
    this.least = least;
    this.greatest = greatest;
  }

  /** Prepares for a type, which need not be one of numbers. */
  public static PlainNumbers of(Type type) {
    if (type.kind() == Type.Kind.DECIMAL && type.size() <= Type.LONG_DIGITS) {
      long greatest = ten(type.size()) - 1;
      return new PlainNumbers(type.scale(), -greatest, greatest);
    }
    int bits =
        switch (type.kind()) {
          case INTEGER -> type.size();
          case DATE -> Encodings.countsCells(type) ? Integer.SIZE : 0;
          case TIME, TIMESTAMP -> Encodings.countsCells(type) ? Long.SIZE : 0;
          default -> 0;
        };
    return bits == 0
        ? new PlainNumbers(-1, 0, 0)
        : new PlainNumbers(0, -1L << (bits - 1), ~(-1L << (bits - 1)));
  }

  /** Returns a power of ten that fits a long. */
  public static long ten(int exponent) {
    return Digits.TENS[exponent];
  }

  public boolean takesAny() {
    return scale >= 0;
  }

  /**
   * Adds a number, given as its digits and how many of them follow the point, to a vector of the
   * type. It returns false, and adds nothing, if only a cast can tell what becomes of it.
   */
  public boolean add(long digits, int ownScale, VectorBuilder out) {
    if (ownScale > scale) {
      return false;
    }
    long cell =
        ownScale == scale ? digits : LongMath.saturatedMultiply(digits, ten(scale - ownScale));
    if (cell < least || cell > greatest) {
      return false;
    }
    out.addLong(cell);
    return true;
  }
}
