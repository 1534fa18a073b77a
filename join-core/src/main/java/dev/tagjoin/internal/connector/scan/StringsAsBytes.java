package dev.tagjoin.internal.connector.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.io.BaseEncoding;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.List;

/**
 * Text spells bytes in Base64, but some writers store strings as plain bytes. Those would silently
 * match nothing, so the user has to say which is meant.
 */
public final class StringsAsBytes {
  private StringsAsBytes() {}

  /** A column that meets others. */
  public record Side(InputTable table, int column, boolean isLeft) {
    private Operand operand() {
      return table.operand(column);
    }

    private String declaration(String type) {
      return Setting.TYPES.on(isLeft ? "left" : "right", operand().name() + "=" + type);
    }
  }

  /** Refuses columns of which one has such bytes, and another has text that is no Base64. */
  public static void refuseAgainstText(List<Side> sides) throws IOException {
    for (Side bytes : sides) {
      if (!areIn(bytes.table, bytes.column)) {
        continue;
      }
      for (Side text : sides.stream().filter(each -> each.operand().isUntyped()).toList()) {
        List<String> values =
            text.table.firstValues(text.column).stream()
                .filter(value -> !text.operand().nullTokens().contains(value))
                .toList();
        if (!areBase64(values)) {
          throw refusal(
              bytes.table,
              bytes.column,
              Message.of(
                  ", as do the values of %q in %s", text.operand().name(), text.table.name()),
              bytes.declaration("string") + "; if not, " + text.declaration("bytes"));
        }
      }
    }
  }

  /**
   * Refuses such a key column where it meets what an extractor gives, which cannot be looked at.
   */
  public static void refuseAgainstExtractor(InputTable table, int column) throws IOException {
    if (areIn(table, column)) {
      throw refusal(
          table,
          column,
          "",
          asString(table, column) + "; if not, give the source an extractor with key(...)");
    }
  }

  /** Refuses a filter on such a column whose values are no Base64. */
  static void refuseAgainstFilter(InputTable table, int column, Filter filter) throws IOException {
    if (!areBase64(
            filter.values().stream()
                .map(Filter.Literal::text)
                .filter(text -> !text.isEmpty())
                .toList())
        && areIn(table, column)) {
      throw refusal(
          table, column, ", as does the value in " + Setting.WHERE, asString(table, column));
    }
  }

  private static String asString(InputTable table, int column) {
    return Setting.TYPES.to(table.operand(column).name() + "=string");
  }

  private static InvalidJoinException refusal(
      InputTable table, int column, String witness, String remedy) {
    return Arguments.invalid(
        "The column %q of %s holds bytes, which text spells in Base64, but they look like"
            + " strings%s.\nIf they are strings, say %s.",
        table.operand(column).name(), table.name(), witness, remedy);
  }

  private static boolean areIn(InputTable table, int column) throws IOException {
    List<Slice> stored =
        table.operand(column).type().kind() == Type.Kind.BINARY
            ? table.firstCells(column)
            : List.of();
    return !stored.isEmpty() && stored.stream().allMatch(cell -> isReadable(cell.copy()));
  }

  private static boolean areBase64(List<String> values) {
    return values.stream().filter(StringsAsBytes::isBase64OfText).count() * 2 >= values.size();
  }

  private static boolean isBase64OfText(String value) {
    return value.length() % 4 == 0
        && BaseEncoding.base64().canDecode(value)
        && isReadable(BaseEncoding.base64().decode(value));
  }

  private static boolean isReadable(byte[] bytes) {
    return Utf8.isWellFormed(bytes)
        && new String(bytes, UTF_8)
            .chars()
            .noneMatch(each -> Character.isISOControl(each) && !Character.isWhitespace(each));
  }
}
