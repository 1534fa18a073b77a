package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.message.Message;
import java.util.Arrays;
import java.util.List;

/** Gives a number the opposite sign, exactly. Text keeps its spelling but for the sign. */
public final class Negation implements Conversion {
  private static final byte[] MINUS = "\u2212".getBytes(UTF_8);

  private final Type from;
  private final Type to;
  private final ValueReader numbers;
  private final Slice zero;
  private final Slice view = new Slice();
  private final ByteBuilder spelled = new ByteBuilder();
  private final ByteBuilder negated = new ByteBuilder();

  /** Prepares for a column of numbers or of text, in one thread. */
  public Negation(Operand column) {
    from = column.type();
    to = typeOf(from);
    numbers = new ValueReader(new ValueRule(column, CommonType.in(Form.NUMBER, List.of())));
    ByteBuilder ordinal = new ByteBuilder();
    Ordinals.put(0, 0, ordinal);
    zero = ordinal.viewIn(new Slice());
  }

  /** Returns the type that holds the opposites of a type's values. */
  public static Type typeOf(Type type) {
    return switch (type.kind()) {
      case UNSIGNED -> Widening.signed(type);
      case HALF -> Type.of(Type.Kind.FLOAT);
      default -> type;
    };
  }

  @Override
  public boolean apply(Slice cell, ByteBuilder out) {
    Slice value = numbers.read(view.set(cell));
    if (value == null) {
      return false;
    }
    if (from.isFloating()) {
      // Unlike a minus sign, a subtraction does not make -0.0 of 0.0.
      Cells.putFloating(0.0 - Cells.floating(cell), to.kind() == Type.Kind.FLOAT, out);
    } else if (from.isExactNumber()) {
      putExact(cell, out);
    } else {
      putText(cell, value.compareTo(zero), out);
    }
    return true;
  }

  private void putExact(Slice cell, ByteBuilder out) {
    boolean isSmall = cell.length <= Long.BYTES && Cells.whole(cell) != Long.MIN_VALUE;
    if (to.kind() == Type.Kind.INTEGER
        && (!isSmall || Cells.whole(cell) == -1L << (to.size() - 1))) {
      throw new IllegalArgumentException(
          Message.of("the opposite of %s does not fit the type %t.", CellText.of(from, cell), to));
    }
    if (isSmall) {
      Cells.putWhole(-Cells.whole(cell), out);
    } else {
      Cells.putWhole(Cells.bigWhole(cell).negate(), out);
    }
  }

  private void putText(Slice cell, int sign, ByteBuilder out) {
    spelled.clear();
    CellText.write(from, cell, spelled);
    Slice text = TextFolder.trim(spelled.viewIn(view));
    int start = afterSign(text);
    negated.clear();
    if (sign > 0) {
      negated.write('-');
    }
    negated.write(text.bytes, start, text.end() - start);
    if (from.kind() == Type.Kind.JSON && cell.bytes[cell.offset] == '"') {
      CellText.writeJsonString(negated.viewIn(view), out);
    } else {
      out.write(negated.viewIn(view));
    }
  }

  /** Marks of the writing direction may stand before a sign, so it need not be the first byte. */
  private static int afterSign(Slice number) {
    byte[] bytes = number.bytes;
    for (int at = number.offset; at < number.end(); at++) {
      int end = Math.min(number.end(), at + MINUS.length);
      if (bytes[at] >= 0) {
        return bytes[at] == '-' || bytes[at] == '+' ? at + 1 : number.offset;
      } else if (Arrays.equals(bytes, at, end, MINUS, 0, MINUS.length)) {
        return end;
      }
    }
    return number.offset;
  }
}
