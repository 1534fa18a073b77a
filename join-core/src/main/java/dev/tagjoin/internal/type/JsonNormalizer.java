package dev.tagjoin.internal.type;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.message.ColumnNames;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives equal JSON values the same text: members are sorted, and numbers spelled in one way. In a
 * list, map or struct, each part is also read as the type that it meets.
 */
final class JsonNormalizer {
  private final ValueRule rule;
  private final CommonType strings = CommonType.in(Form.TEXT, List.of());
  private final IdentityHashMap<CommonType, ValueReader> readers = new IdentityHashMap<>();

  JsonNormalizer(ValueRule rule) {
    this.rule = rule;
  }

  /** Moves the view. Text that is no JSON stays as it is. */
  Slice normalize(Slice text) {
    byte first = text.length == 0 ? 0 : text.bytes[text.offset];
    if (first != '{'
        && first != '['
        && (rule.common().form() != Form.JSON || (rule.leniency().isEmpty() && isNormal(text)))) {
      return text;
    }
    try (JsonParser parser = JsonText.parser(text)) {
      String normal = parser.nextToken() == null ? null : value(parser, rule.common());
      return normal == null || parser.nextToken() != null ? text : text.set(Slice.of(normal));
    } catch (IOException notJson) {
      return text;
    }
  }

  // A string without escapes, or a whole number without a sign.
  private static boolean isNormal(Slice text) {
    boolean string = text.length > 0 && text.bytes[text.offset] == '"';
    for (int at = text.offset; at < text.end(); at++) {
      if (string ? text.bytes[at] == '\\' : text.bytes[at] < '0' || text.bytes[at] > '9') {
        return false;
      }
    }
    return true;
  }

  private String value(JsonParser parser, @Nullable CommonType common) throws IOException {
    Map<String, CommonType> parts = common == null ? Map.of() : common.parts();
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      StringJoiner elements = new StringJoiner(",", "[", "]");
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(value(parser, parts.get(CommonType.VALUES)));
      }
      return elements.toString();
    }
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      return object(parser, parts);
    }
    String text = parser.getText();
    if (parser.currentToken() == JsonToken.VALUE_NULL) {
      return text;
    }
    if (common != null
        && !EnumSet.of(Form.JSON, Form.TEXT_OR_JSON, Form.NESTED).contains(common.form())) {
      return typed(text, common);
    }
    BigDecimal number = parser.currentToken().isNumeric() ? Numbers.parse(text) : null;
    return number != null
        ? number.stripTrailingZeros().toPlainString()
        : parser.currentToken() == JsonToken.VALUE_STRING ? typed(text, strings) : text;
  }

  private String object(JsonParser parser, Map<String, CommonType> parts) throws IOException {
    CommonType keys = parts.get(CommonType.KEYS);
    boolean isStruct = keys == null && !parts.isEmpty();
    List<String> members = new ArrayList<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = isStruct ? ColumnNames.fold(parser.currentName()) : parser.currentName();
      // A struct's field that one side lacks is null there.
      if (parser.nextToken() != JsonToken.VALUE_NULL || !isStruct) {
        members.add(
            (keys == null ? JsonParts.quote(name) : typed(name, keys))
                + ":"
                + value(parser, parts.get(isStruct ? name : CommonType.VALUES)));
      }
    }
    return members.stream().sorted().collect(Collectors.joining(",", "{", "}"));
  }

  private String typed(String text, CommonType common) {
    ValueReader reader =
        readers.computeIfAbsent(
            common,
            unused ->
                new ValueReader(new ValueRule(rule.operand().literal(), common, rule.leniency())));
    try {
      Slice value = requireNonNullElse(reader.read(Slice.of(text)), new Slice());
      return common.form().isOrdinal() && value.length > 0
          ? common.domain().show(Ordinals.decode(value.bytes, value.offset))
          : JsonParts.quote(value.text());
    } catch (IllegalArgumentException ofAnotherKind) {
      return JsonParts.quote(text);
    }
  }
}
