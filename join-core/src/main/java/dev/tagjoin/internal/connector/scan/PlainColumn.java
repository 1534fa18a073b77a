package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.type.PlainNumbers;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.function.IntPredicate;

/**
 * Adds those values of {@link Documents} to a vector that need no conversion, as most numbers and
 * strings do. For any other value, a method adds nothing and returns false.
 */
public final class PlainColumn {
  private final Type.Kind kind;
  private final boolean takesStrings;
  private final PlainNumbers numbers;
  private final IntPredicate isDoubtfulLength;
  private final VectorBuilder out;

  /**
   * Creates a column.
   *
   * @param type the type in which the values arrive; with {@link Type#NULL}, none is plain
   * @param isDoubtfulLength tells the lengths of the strings that its caller must see itself
   */
  public PlainColumn(Type type, IntPredicate isDoubtfulLength, VectorBuilder out) {
    kind = type.kind();
    takesStrings = type.equals(Type.STRING);
    numbers = PlainNumbers.of(type);
    this.isDoubtfulLength = isDoubtfulLength;
    this.out = out;
  }

  public boolean takesStrings() {
    return takesStrings;
  }

  /** Returns whether it takes some strings or some {@linkplain #addNumber numbers}. */
  public boolean takesAny() {
    return takesStrings || numbers.takesAny();
  }

  public boolean addString(byte[] text, int start, int length) {
    if (!takesStrings || isDoubtfulLength.test(length)) {
      return false;
    }
    out.addBytes(text, start, length);
    return true;
  }

  /** Adds a number that is given as its digits, and how many of them follow the point. */
  public boolean addNumber(long digits, int scale) {
    return numbers.add(digits, scale, out);
  }

  /** Returns whether the column is of a kind, such as booleans or doubles. */
  public boolean is(Type.Kind wanted) {
    return kind == wanted;
  }

  /** Adds the bits of a value that {@link #is} of the column's kind, and returns true. */
  public boolean addBits(long bits) {
    out.addLong(bits);
    return true;
  }
}
