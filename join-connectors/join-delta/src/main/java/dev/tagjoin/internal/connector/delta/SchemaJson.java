package dev.tagjoin.internal.connector.delta;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.format.FormatLimits;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Widening;
import io.delta.kernel.internal.util.ColumnMapping;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table's schema hold further columns, fields and wider types. All else in the schema stays
 * as its writers left it.
 */
final class SchemaJson {
  /** Has the members in which a field, an array or a map keeps a type. */
  static final List<String> TYPE_ROLES = List.of("type", "elementType", "keyType", "valueType");

  private static final CharMatcher NEEDS_MAPPING = CharMatcher.anyOf(" ,;{}()\n\t=");

  /** The keys of the types that a list or a map holds, by the kind of each. */
  private static final Map<Type.Kind, List<String>> ROLES =
      Map.of(Type.Kind.LIST, List.of("element"), Type.Kind.MAP, List.of("key", "value"));

  private final boolean mapsColumns;
  private int lastId;

  /** Under column mapping, new fields get the ids after {@code lastId}. */
  SchemaJson(boolean mapsColumns, int lastId) {
    this.mapsColumns = mapsColumns;
    this.lastId = lastId;
  }

  int lastId() {
    return lastId;
  }

  /** Returns whether Delta allows this name only under column mapping. */
  static boolean needsMapping(String name) {
    return NEEDS_MAPPING.matchesAnyOf(name);
  }

  /** Returns whether a field of this type, at any depth, has a name that needs column mapping. */
  static boolean needsMapping(Type type) {
    return type.hasPart(
        part -> part.children().stream().anyMatch(child -> needsMapping(child.name())));
  }

  /** Returns whether Delta's type widening allows this change of a flat type. */
  static boolean isWidening(Type from, Type to) {
    int digits = from.kind() == Type.Kind.DECIMAL ? from.size() : from.size() < Long.SIZE ? 10 : 20;
    return switch (to.kind()) {
      case INTEGER -> from.kind() == Type.Kind.INTEGER;
      case DOUBLE ->
          from.kind() == Type.Kind.FLOAT
              || (from.kind() == Type.Kind.INTEGER && from.size() < Long.SIZE);
      case DECIMAL ->
          from.isExactNumber()
              && to.size() <= Type.MAX_DIGITS
              && to.size() - to.scale() >= digits - from.scale();
      default -> false;
    };
  }

  /**
   * Changes a struct's JSON from the {@code old} columns to {@code grown}, whose first columns are
   * the old ones.
   */
  void grow(JsonNode struct, List<Column> old, List<Column> grown, @Nullable String owner) {
    ArrayNode fields = (ArrayNode) struct.path("fields");
    Set<String> names = new HashSet<>();
    for (int index = 0; index < grown.size(); index++) {
      Column column = grown.get(index);
      String shown = owner == null ? column.name() : owner;
      if (column.name().isEmpty() || !names.add(ColumnNames.caseless(column.name()))) {
        throw Arguments.invalid(
            "Each column of a Delta table needs a name of its own, whatever its case,"
                + " and %q is none. Change it with %s.",
            column.name(), Setting.RENAME);
      }
      if (index < old.size()) {
        ObjectNode field = (ObjectNode) fields.get(index);
        grow(new Slot(field, "type", field, ""), old.get(index).type(), column.type(), shown);
      } else {
        fields.add(field(column, shown));
      }
    }
  }

  /**
   * The place of one type in a schema.
   *
   * @param field the nearest field of a struct around it, which records a change of the type
   * @param path how that record names it; empty for the field's own type
   */
  private record Slot(ObjectNode holder, String key, ObjectNode field, String path) {
    Slot below(String role) {
      return new Slot(
          (ObjectNode) holder.get(key),
          role + "Type",
          field,
          path.isEmpty() ? role : path + "." + role);
    }
  }

  private void grow(Slot slot, Type old, Type grown, String owner) {
    if (old.equals(grown)) {
      return;
    }
    if (old.kind() == Type.Kind.STRUCT) {
      grow(slot.holder.get(slot.key), old.children(), grown.children(), owner);
    } else if (old.isNested()) {
      List<String> roles = requireNonNull(ROLES.get(old.kind()));
      for (int index = 0; index < roles.size(); index++) {
        grow(
            slot.below(roles.get(index)),
            old.children().get(index).type(),
            grown.children().get(index).type(),
            owner);
      }
    } else {
      ObjectNode change =
          ((ObjectNode) slot.field.get("metadata")).withArray("delta.typeChanges").addObject();
      change.set("fromType", slot.holder.replace(slot.key, typeOf(grown, owner)));
      change.set("toType", slot.holder.get(slot.key));
      if (!slot.path.isEmpty()) {
        change.put("fieldPath", slot.path);
      }
    }
  }

  // Every field is optional, so that a later run may append nulls.
  private ObjectNode field(Column column, String owner) {
    ObjectNode metadata = LogJson.object();
    if (mapsColumns) {
      metadata
          .put(ColumnMapping.COLUMN_MAPPING_ID_KEY, ++lastId)
          .put(ColumnMapping.COLUMN_MAPPING_PHYSICAL_NAME_KEY, "col-" + UUID.randomUUID());
    } else if (needsMapping(column.name())) {
      throw Arguments.invalid(
          "A Delta table without column mapping cannot get a column named %q. Change the name"
              + " with %s, or set the table's delta.columnMapping.mode with another engine.",
          column.name(), Setting.RENAME);
    }
    ObjectNode field = LogJson.object().put("name", column.name());
    field.set("type", typeOf(column.type(), owner));
    return field.put("nullable", true).set("metadata", metadata);
  }

  /** Returns a struct without fields. */
  static ObjectNode emptyStruct() {
    ObjectNode struct = LogJson.object().put("type", "struct");
    struct.putArray("fields");
    return struct;
  }

  private JsonNode typeOf(Type type, String owner) {
    if (!type.isNested()) {
      return TextNode.valueOf(nameOf(type, owner));
    }
    if (type.kind() == Type.Kind.STRUCT) {
      if (type.children().isEmpty()) {
        throw FormatLimits.type(DeltaConnector.TITLE, owner, type);
      }
      ObjectNode struct = emptyStruct();
      grow(struct, List.of(), type.children(), owner);
      return struct;
    }
    boolean isList = type.kind() == Type.Kind.LIST;
    ObjectNode entries = LogJson.object().put("type", isList ? "array" : "map");
    List<String> roles = requireNonNull(ROLES.get(type.kind()));
    for (int index = 0; index < roles.size(); index++) {
      entries.set(roles.get(index) + "Type", typeOf(type.children().get(index).type(), owner));
    }
    return entries.put(isList ? "containsNull" : "valueContainsNull", true);
  }

  private static String nameOf(Type type, String owner) {
    return switch (type.kind()) {
      case NULL, TEXT, STRING, JSON, UUID -> "string";
      case BINARY, BOOLEAN, DOUBLE, DATE -> Display.name(type.kind());
      case HALF, FLOAT -> "float";
      case INTEGER ->
          type.size() <= Short.SIZE
              ? (type.size() <= Byte.SIZE ? "byte" : "short")
              : (type.size() <= Integer.SIZE ? "integer" : "long");
      case UNSIGNED -> nameOf(Widening.signed(type), owner);
      case DECIMAL -> {
        int digits = Math.max(type.size(), type.scale());
        if (digits > Type.MAX_DIGITS || type.scale() < 0) {
          throw FormatLimits.type(DeltaConnector.TITLE, owner, type);
        }
        yield "decimal(" + digits + "," + type.scale() + ")";
      }
      case TIMESTAMP -> type.utc() ? "timestamp" : "timestamp_ntz";
      case TIME, DURATION, MONTHS, INTERVAL, LIST, MAP, STRUCT ->
          throw FormatLimits.type(DeltaConnector.TITLE, owner, type);
    };
  }
}
