package dev.tagjoin.internal.type;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type.Kind;
import dev.tagjoin.internal.vector.Layout;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets the parts of a table differ in a column's type, where one type holds all their values. */
public final class Widening {
  private Widening() {}

  /** The narrowest type that holds every value of both exactly, or null. */
  public static @Nullable Type common(Type a, Type b) {
    if (a.equals(b) || b.kind() == Kind.NULL) {
      return a;
    }
    if (a.kind() == Kind.NULL) {
      return b;
    }
    if (a.isNumber() && b.isNumber()) {
      return a.isExactNumber() && b.isExactNumber() ? exact(a, b) : floating(a, b);
    }
    if (a.kind() != b.kind()) {
      boolean texts = a.isText() && b.isText();
      return texts ? Type.STRING : null;
    }
    return switch (a.kind()) {
      case BINARY -> Type.of(Kind.BINARY);
      case TIME, TIMESTAMP, DURATION -> a.utc() == b.utc() ? time(a, b) : null;
      case LIST, MAP, STRUCT -> nested(a, b);
      default -> a.labelled("");
    };
  }

  /** The type that holds an unsigned one's values in a format that has none. */
  public static Type signed(Type unsigned) {
    return exact(unsigned, Type.sized(Kind.INTEGER, Byte.SIZE));
  }

  private static Type exact(Type a, Type b) {
    if (a.kind() == b.kind() && a.kind() != Kind.DECIMAL) {
      return a.size() >= b.size() ? a : b;
    }
    if (a.kind() != Kind.DECIMAL && b.kind() != Kind.DECIMAL) {
      int bits = Math.max(signedBits(a), signedBits(b));
      if (bits <= Long.SIZE) {
        return Type.sized(Kind.INTEGER, bits);
      }
    }
    int scale = Math.max(a.scale(), b.scale());
    return Type.decimal(Math.max(wholeDigits(a), wholeDigits(b)) + scale, scale);
  }

  private static int signedBits(Type type) {
    return type.kind() == Kind.UNSIGNED ? 2 * type.size() : type.size();
  }

  /** The most digits before the point. */
  private static int wholeDigits(Type type) {
    int bits = type.kind() == Kind.UNSIGNED ? type.size() : type.size() - 1;
    return type.kind() == Kind.DECIMAL
        ? type.size() - type.scale()
        : BigInteger.ONE.shiftLeft(bits).toString().length();
  }

  private static @Nullable Type floating(Type a, Type b) {
    int bytes = Math.max(floatBytes(a), floatBytes(b));
    return bytes > Double.BYTES ? null : Type.of(bytes == Double.BYTES ? Kind.DOUBLE : Kind.FLOAT);
  }

  /** The size of the smallest float that holds the type's values. */
  private static int floatBytes(Type type) {
    return switch (type.kind()) {
      case HALF, FLOAT -> Float.BYTES;
      case DOUBLE -> Double.BYTES;
      case INTEGER, UNSIGNED -> type.size() / 4;
      default -> Integer.MAX_VALUE;
    };
  }

  private static Type time(Type a, Type b) {
    int scale = Math.max(a.scale(), b.scale());
    // A long of nanoseconds ends in 2262, and coarser units reach far beyond that.
    boolean outgrows = a.kind() == Kind.TIMESTAMP && scale == 9 && a.scale() != b.scale();
    int size = outgrows ? 96 : Math.max(a.size(), b.size());
    return new Type(a.kind(), size, scale, a.utc(), List.of());
  }

  private static @Nullable Type nested(Type a, Type b) {
    List<Integer> conflicts = new ArrayList<>();
    List<Column> children =
        SchemaPairing.union(
            a.children(), b.children(), SchemaPairing.ofChildren(b, a), conflicts::add);
    return conflicts.isEmpty() ? Type.nested(a.kind(), children) : null;
  }

  /**
   * How a cell becomes one of a wider type; null if its bytes stay as they are. A conversion serves
   * one thread.
   */
  public static @Nullable Conversion conversion(Type from, Type to) {
    if (from.equals(to) || from.kind() == Kind.NULL) {
      return null;
    }
    return switch (to.kind()) {
      case DECIMAL, TIME, TIMESTAMP, DURATION ->
          from.scale() == to.scale() ? null : rescaling(from, to);
      case FLOAT, DOUBLE ->
          (cell, out) -> {
            Cells.putFloating(value(from, cell), to.kind() == Kind.FLOAT, out);
            return true;
          };
      case LIST, MAP, STRUCT -> SchemaFit.ofNested(from, to, Widening::conversion);
      default -> null;
    };
  }

  /**
   * Converts the cells of a file that was written before its table promoted the column's type, as
   * Iceberg and Delta allow. It returns null if the bytes stay as they are.
   *
   * @throws IllegalArgumentException if the column cannot have been stored in that type
   */
  public static @Nullable Conversion promotion(Type from, Column column) {
    Type to = column.type();
    if (from.kind() == Kind.NULL || (isBytes(from) && isBytes(to))) {
      return null;
    }
    boolean isTime =
        from.kind() == to.kind() && (to.kind() == Kind.TIMESTAMP || to.kind() == Kind.TIME);
    if (isTime || (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP)) {
      // The table says whether it is an instant. INT96 and old writers cannot.
      Type stored =
          isTime ? new Type(from.kind(), from.size(), from.scale(), to.utc(), List.of()) : from;
      return stored.equals(to) ? null : Casts.of(Operand.of(column.name(), stored), to);
    }
    boolean widens =
        from.isExactNumber()
            ? to.isNumber() && (to.isFloating() || from.scale() <= to.scale())
            : from.isFloating() && to.kind() == Kind.DOUBLE;
    if (!widens && from.kind() != to.kind()) {
      throw new IllegalArgumentException(
          "it " + SchemaPairing.otherType(column.name(), from, "the table", to) + ".");
    }
    return widens || to.kind() != Kind.DECIMAL
        ? conversion(from, to)
        : Casts.of(Operand.of(column.name(), from), to);
  }

  private static boolean isBytes(Type type) {
    return type.isText()
        || type.kind() == Kind.BINARY
        || type.kind() == Kind.UUID
        || type.kind() == Kind.JSON;
  }

  private static double value(Type type, Slice cell) {
    return type.isExactNumber() ? (double) Cells.whole(cell) : Cells.floating(cell);
  }

  private static Conversion rescaling(Type from, Type to) {
    BigInteger factor = BigInteger.TEN.pow(to.scale() - from.scale());
    long limit = BigInteger.valueOf(Long.MAX_VALUE).divide(factor).longValue();
    long small = factor.longValue();
    return (cell, out) -> {
      int start = out.length();
      if (cell.length <= Long.BYTES && -limit <= Cells.whole(cell) && Cells.whole(cell) <= limit) {
        Cells.putWhole(Cells.whole(cell) * small, out);
      } else {
        Cells.putWhole(Cells.bigWhole(cell).multiply(factor), out);
      }
      if (to.layout() == Layout.WHOLE && out.length() - start > Long.BYTES) {
        throw Casts.unfit(CellText.of(from, cell), to);
      }
      return true;
    };
  }
}
