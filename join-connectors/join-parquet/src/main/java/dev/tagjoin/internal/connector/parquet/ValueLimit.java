package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.type.JsonParts;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** What a table's writer demands of a column's values beyond their type. Its readers rely on it. */
sealed interface ValueLimit extends Serializable {
  int ANY_LENGTH = -1;

  /** The name that pyarrow, and all else on Arrow's C++ library, gives the root of a schema. */
  String ARROW_ROOT = "schema";

  /** Why a cell is not allowed; null if it is. The view stays where it is. */
  @Nullable String fault(Slice cell);

  default boolean takesNull() {
    return true;
  }

  /** Says why a cell, or a null, is not allowed. It returns null if it is. */
  default @Nullable String faultOfAny(@Nullable Slice cell) {
    if (cell != null) {
      return fault(cell);
    }
    return takesNull()
        ? null
        : "it has a null for a list of a fixed length, which pyarrow could not read.";
  }

  /** The limits of those columns that have one, by their index. */
  static Map<Integer, ValueLimit> of(
      List<SchemaElement> schema, Map<String, @Nullable String> entries) {
    List<Field> columns = SchemaReader.fields(schema);
    String arrow = entries.get(ArrowSchema.KEY);
    Map<String, ValueLimit> named =
        arrow == null
            ? new HashMap<>()
            : ArrowEntry.of(arrow).limits(!schema.get(0).name.equals(ARROW_ROOT));
    for (String field :
        JsonParts.elements(JsonParts.members(entries.get(KeptEntries.AVRO)).get("fields"))) {
      Map<String, String> own = JsonParts.members(field);
      named.put(JsonParts.unquote(own.getOrDefault("name", "")), ofAvro(own.get("type")));
    }
    Map<Integer, ValueLimit> limits = new HashMap<>();
    for (int index = 0; index < columns.size(); index++) {
      Field column = columns.get(index);
      String name = column.column().name();
      boolean isShape =
          KeptSchema.isSpatial(column.element()) || GeoEntry.isWkb(entries.get(GeoEntry.KEY), name);
      limits.put(index, isShape ? new Shape() : named.getOrDefault(name, Parts.NONE));
    }
    limits.values().removeIf(Parts.NONE::equals);
    return limits;
  }

  private static ValueLimit ofAvro(@Nullable String type) {
    List<String> branches =
        JsonParts.elements(type).stream().filter(branch -> !branch.equals("\"null\"")).toList();
    Map<String, String> own = JsonParts.members(branches.size() == 1 ? branches.get(0) : type);
    if (own.containsKey("symbols")) {
      return new Symbols(
          JsonParts.elements(own.get("symbols")).stream()
              .map(JsonParts::unquote)
              .collect(Collectors.toSet()));
    }
    List<ValueLimit> parts =
        own.containsKey("items")
            ? List.of(ofAvro(own.get("items")))
            : own.containsKey("values")
                ? List.of(Parts.NONE, ofAvro(own.get("values")))
                : JsonParts.elements(own.get("fields")).stream()
                    .map(field -> ofAvro(JsonParts.members(field).get("type")))
                    .toList();
    return ofParts(parts);
  }

  static ValueLimit ofParts(List<ValueLimit> parts) {
    return parts.stream().allMatch(Parts.NONE::equals)
        ? Parts.NONE
        : new Parts(parts, ANY_LENGTH, true);
  }

  /** An enum's, or ordered categories. */
  record Symbols(Set<String> symbols) implements ValueLimit {
    @Override
    public @Nullable String fault(Slice cell) {
      return symbols.contains(cell.text())
          ? null
          : Display.quoted(cell.text()) + " is no symbol of its enum or its ordered categories.";
    }
  }

  /** Well-known binary starts with its byte order, and then the kind of shape in that order. */
  record Shape() implements ValueLimit {
    private static final int HEAD = 5;
    private static final int KINDS = 17;

    @Override
    public @Nullable String fault(Slice cell) {
      int order = cell.length < HEAD ? -1 : cell.bytes[cell.offset];
      if (order == 0 || order == 1) {
        int code = Words.intAt(cell.bytes, cell.offset + 1);
        int kind = ((order == 0 ? Integer.reverseBytes(code) : code) & 0xFFFF) % 1000;
        if (kind > 0 && kind <= KINDS) {
          return null;
        }
      }
      return "it holds shapes as well-known binary, and a value is none. Text spells that in Base64.";
    }
  }

  /** The limits of a nested value's parts, and the length that a list must have. */
  record Parts(List<ValueLimit> parts, int length, boolean takesNull) implements ValueLimit {
    /** The limit that allows every value. */
    static final ValueLimit NONE = new Parts(List.of(), ANY_LENGTH, true);

    @Override
    public @Nullable String fault(Slice cell) {
      int start = cell.offset;
      int end = cell.end();
      int count = 0;
      String fault = null;
      for (int at = start;
          fault == null && at < end && !parts.isEmpty();
          at = cell.end(), count++) {
        fault = parts.get(count % parts.size()).faultOfAny(Cells.framed(cell.bytes, at, cell));
      }
      cell.set(cell.bytes, start, end - start);
      return fault != null || length == ANY_LENGTH || count == length
          ? fault
          : Message.of(
              "its lists have %s, and a value has %s.", Display.count(length, "element"), count);
    }
  }
}
