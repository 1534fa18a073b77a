package dev.tagjoin.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.NullTokens;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import java.io.Serializable;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Spells a change's value as the folder that its table has for that value, so that 3 joins {@code
 * m=03}.
 *
 * @param from the change's column
 * @param known the values of the table's folders
 * @param form in which a value equals a folder's that is spelled otherwise
 */
record FolderValues(Operand from, Set<String> known, Form form) implements Serializable {
  /** With {@code isExact}, a value has only the folder of its own spelling. */
  static FolderValues of(Operand from, Set<String> known, boolean isExact) {
    return Stream.of(Form.NUMBER, Form.INSTANT, Form.BOOLEAN)
        .map(form -> new FolderValues(from, known, form))
        .filter(values -> !isExact && values.readsAll())
        .findFirst()
        .orElse(new FolderValues(from, known, Form.TEXT));
  }

  private boolean readsAll() {
    ValueReader reader = reader();
    return known.stream()
        .allMatch(
            text ->
                form == Form.BOOLEAN
                    ? text.matches("(?i)true|false")
                    : reader.valueOf(text) != null);
  }

  private ValueReader reader() {
    return new ValueReader(new ValueRule(from.literal(), CommonType.in(form, List.of())));
  }

  Conversion open() {
    ValueReader reader = reader();
    Map<Slice, String> byValue = new TreeMap<>();
    known.forEach(
        text ->
            Optional.ofNullable(reader.valueOf(text))
                .ifPresent(value -> byValue.putIfAbsent(value, text)));
    boolean hasSparkTimes =
        form == Form.INSTANT && known.stream().anyMatch(text -> text.contains(" "));
    NullTokens nulls = new NullTokens(from);
    Type.Kind kind = from.type().kind();
    return (cell, out) -> {
      if (nulls.include(cell)
          || (kind == Type.Kind.TEXT && cell.length == 0 && !known.contains(""))) {
        return false;
      }
      // The string "03" is no number, and so is not the folder 3.
      boolean isString =
          kind == Type.Kind.STRING || (kind == Type.Kind.JSON && cell.bytes[cell.offset] == '"');
      String text = form == Form.NUMBER ? from.plainText(cell) : CellText.of(from.type(), cell);
      Slice value =
          known.contains(text) || (isString && form != Form.INSTANT) ? null : reader.valueOf(text);
      if (value != null) {
        text = byValue.getOrDefault(value, hasSparkTimes ? asInSpark(text) : text);
      }
      out.write(text.getBytes(UTF_8));
      return true;
    };
  }

  private String asInSpark(String time) {
    return time.replaceFirst(
        "^([-\\d]+)T([:.\\d]+)" + (from.zone().normalized().equals(ZoneOffset.UTC) ? "Z?$" : "$"),
        "$1 $2");
  }
}
