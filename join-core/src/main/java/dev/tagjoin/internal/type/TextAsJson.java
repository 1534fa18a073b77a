package dev.tagjoin.internal.type;

import dev.tagjoin.internal.bytes.Slice;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Puts delimited text into a column of JSON. A value becomes the kind that the column holds only if
 * it stays as it is spelled, and otherwise a string.
 */
public final class TextAsJson {
  private static final Type NUMBERS = Type.JSON.labelled("numbers");
  private static final Type BOOLEANS = Type.JSON.labelled("booleans");
  private static final Type NESTED = Type.JSON.labelled("objects and arrays");

  private TextAsJson() {}

  /** Returns the type to cast text to, for a column whose type was guessed from its values. */
  public static Type typeFor(Type guessed) {
    return switch (guessed.kind()) {
      case BOOLEAN -> BOOLEANS;
      case JSON -> NESTED;
      default -> guessed.isNumber() ? NUMBERS : Type.JSON;
    };
  }

  static Conversion of(Operand from, Type type) {
    if (from.locale() == null || !type.equals(NUMBERS)) {
      return to(type);
    }
    return (cell, out) -> {
      String plain = from.plainNumber(cell.text());
      if (plain != null && JsonParts.isNumber(plain)) {
        out.write(Slice.of(plain));
      } else if (cell.length > 0) {
        CellText.writeJsonString(cell, out);
      }
      return cell.length > 0;
    };
  }

  private static Conversion to(Type type) {
    Predicate<String> isBare =
        type.equals(NUMBERS)
            ? JsonParts::isNumber
            : type.equals(BOOLEANS)
                ? Set.of("true", "false")::contains
                : text ->
                    (JsonParts.isObject(text) || JsonParts.isArray(text))
                        && JsonParts.isValid(text);
    return (cell, out) -> {
      // As in any column of these kinds, an empty text is null.
      if (cell.length > 0) {
        CellText.writeJson(isBare.test(cell.text()) ? Type.JSON : Type.STRING, cell, out);
      }
      return cell.length > 0;
    };
  }
}
