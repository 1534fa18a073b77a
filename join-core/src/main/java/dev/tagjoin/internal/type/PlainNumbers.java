package dev.tagjoin.internal.type;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.vector.VectorBuilder;

/** Puts the usual numbers into their types without the detour of a {@linkplain Casts cast}. */
public final class PlainNumbers {

  private PlainNumbers() {}

  /** Returns a power of ten that fits a long. */
  public static long ten(int exponent) {
    return Digits.TENS[exponent];
  }

  /**
   * Returns the greatest n such that a type stores the whole numbers from 0 to n unchanged, or -1
   * if it converts them.
   */
  public static long greatestCount(Type type) {
    return switch (type.kind()) {
      case INTEGER -> Long.MAX_VALUE >> (Long.SIZE - type.size());
      case DATE -> Encodings.countsCells(type) ? Integer.MAX_VALUE : -1;
      case TIME, TIMESTAMP -> Encodings.countsCells(type) ? Long.MAX_VALUE : -1;
      default -> -1;
    };
  }

  /**
   * Adds a number, given as its digits and how many of them follow the point, to a vector of a
   * type. It returns false, and adds nothing, if only a cast can tell what becomes of it.
   */
  public static boolean add(long digits, int scale, Type type, VectorBuilder out) {
    long cell = digits;
    boolean fits =
        switch (type.kind()) {
          case INTEGER -> scale == 0 && digits >> (type.size() - 1) == digits >> (Long.SIZE - 1);
          case DATE -> scale == 0 && digits == (int) digits && Encodings.countsCells(type);
          case TIME, TIMESTAMP -> scale == 0 && Encodings.countsCells(type);
          case DECIMAL -> {
            if (type.size() > Type.LONG_DIGITS || scale > type.scale()) {
              yield false;
            }
            cell = LongMath.saturatedMultiply(digits, Digits.TENS[type.scale() - scale]);
            yield -Digits.TENS[type.size()] < cell && cell < Digits.TENS[type.size()];
          }
          default -> false;
        };
    if (fits) {
      out.addLong(cell);
    }
    return fits;
  }
}
