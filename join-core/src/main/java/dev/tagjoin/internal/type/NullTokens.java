package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import java.util.ArrayList;
import java.util.List;

/** Tells the cells of a column that the user's spellings of null stand for. */
public final class NullTokens {
  private final List<byte[]> texts = new ArrayList<>();
  private final byte[][] cells;

  public NullTokens(Operand operand) {
    List<byte[]> found = new ArrayList<>();
    for (String token : operand.nullTokens()) {
      byte[] text = token.getBytes(UTF_8);
      texts.add(text);
      if (operand.isUntyped() || operand.type().kind() == Type.Kind.BINARY) {
        found.add(text);
      }
      ByteBuilder cell = new ByteBuilder();
      if (operand.type().kind() == Type.Kind.JSON) {
        CellText.writeJsonString(Slice.of(text), cell);
        found.add(cell.toByteArray());
      } else if (!operand.isUntyped()
          && Casts.tryApply(
              Casts.of(operand.literal().withLocale(operand.locale()), operand.type()),
              Slice.of(text),
              cell)) {
        found.add(cell.toByteArray());
      }
    }
    cells = found.toArray(byte[][]::new);
  }

  /**
   * Returns whether a cell of the column spells null. In a typed column, -1 and -1.0 are the same.
   */
  public boolean include(Slice cell) {
    for (byte[] token : cells) {
      if (cell.sameBytes(token, 0, token.length)) {
        return true;
      }
    }
    return false;
  }

  boolean includeText(Slice text) {
    for (int index = 0; index < texts.size(); index++) {
      if (text.sameBytes(texts.get(index), 0, texts.get(index).length)) {
        return true;
      }
    }
    return false;
  }
}
