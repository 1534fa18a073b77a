package dev.tagjoin.internal.type;

import com.fasterxml.jackson.core.JsonParser;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes JSON objects and arrays apart and puts them together. The parts keep their spelling. */
public final class JsonParts {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

  private JsonParts() {}

  /** Returns whether a text is one JSON value. The other methods trust that it is. */
  public static boolean isValid(String text) {
    try (JsonParser parser = JsonText.parser(Slice.of(text))) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (IOException notJson) {
      return false;
    }
  }

  /** Returns whether a text is a number as JSON spells it, and so has no zero or sign to spare. */
  public static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  public static boolean isObject(String json) {
    return json.stripLeading().startsWith("{");
  }

  public static boolean isArray(String json) {
    return json.stripLeading().startsWith("[");
  }

  /** Returns an object's values by their names, in order. Any other value, and null, has none. */
  public static Map<String, String> members(@Nullable String json) {
    Map<String, String> members = new LinkedHashMap<>();
    List<String> parts = json != null && isObject(json) ? split(json) : List.of();
    for (int name = 0; name + 1 < parts.size(); name += 2) {
      members.put(unquote(parts.get(name)), parts.get(name + 1));
    }
    return members;
  }

  /** Returns an array's values. Any other value, and null, has none. */
  public static List<String> elements(@Nullable String json) {
    return json != null && isArray(json) ? split(json) : List.of();
  }

  /** Returns the elements of an array, or each name and each value of an object. */
  static List<String> split(String json) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    boolean inString = false;
    for (int at = 0; at < json.length(); at++) {
      char next = json.charAt(at);
      if (inString || next == '"') {
        inString ^= next == '"';
        at += next == '\\' ? 1 : 0;
      } else if (next == '{' || next == '[') {
        start = depth++ == 0 ? at + 1 : start;
      } else if ((next == '}' || next == ']')
          ? --depth == 0
          : (depth == 1 && (next == ',' || next == ':'))) {
        parts.add(json.substring(start, at).strip());
        start = at + 1;
      }
    }
    return parts.equals(List.of("")) ? List.of() : parts;
  }

  public static String object(Map<String, String> members) {
    return members.entrySet().stream()
        .map(member -> quote(member.getKey()) + ":" + member.getValue())
        .collect(Collectors.joining(",", "{", "}"));
  }

  public static String array(Collection<String> elements) {
    return "[" + String.join(",", elements) + "]";
  }

  public static String quote(String text) {
    ByteBuilder out = new ByteBuilder();
    CellText.writeJsonString(Slice.of(text), out);
    return out.viewIn(new Slice()).text();
  }

  /** Returns a string's content, and any other value as it is. */
  public static String unquote(String json) {
    return CellText.of(Type.JSON, Slice.of(json));
  }
}
