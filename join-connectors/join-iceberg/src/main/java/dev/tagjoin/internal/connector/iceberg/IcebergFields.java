package dev.tagjoin.internal.connector.iceberg;

import dev.tagjoin.internal.connector.lake.LakeField;
import dev.tagjoin.internal.connector.lake.LakeLog;
import dev.tagjoin.internal.connector.lake.LakeValues;
import dev.tagjoin.internal.connector.lake.StoredFile;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Translates Iceberg's schemas. */
final class IcebergFields {
  static final int MICROS = 6;
  static final int NANOS = 9;

  private final @Nullable NameMapping mapping;

  IcebergFields(TableMetadata table) {
    String json = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    mapping = json == null ? null : NameMappingParser.fromJson(json);
  }

  /** Returns how the table's files are read. Those without ids need a name mapping. */
  LakeLog log() {
    return new LakeLog(
        IcebergConnector.TITLE,
        "snapshot",
        StoredFile.Matching.IDS,
        mapping != null
            ? null
            : "its columns have no ids, and its table has no schema.name-mapping.default that tells which is which.");
  }

  List<LakeField> of(List<Types.NestedField> fields) {
    return fields.stream().map(this::of).toList();
  }

  private LakeField of(Types.NestedField field) {
    Type type = typeOf(field.type());
    MappedField mapped = mapping == null ? null : mapping.find(field.fieldId());
    return new LakeField(
        field.fieldId(),
        mapped == null ? List.of() : List.copyOf(mapped.names()),
        new Column(field.name(), type, field.isOptional()),
        field.type().isNestedType() ? of(field.type().asNestedType().fields()) : List.of(),
        field.initialDefault() == null ? null : LakeValues.cell(type, field.initialDefault()));
  }

  static Type typeOf(org.apache.iceberg.types.Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> Type.BOOLEAN;
      case INTEGER -> Type.INT;
      case LONG -> Type.LONG;
      case FLOAT -> Type.of(Type.Kind.FLOAT);
      case DOUBLE -> Type.DOUBLE;
      case DATE -> Type.DATE;
      case TIME -> Type.time(Type.Kind.TIME, MICROS, false);
      case TIMESTAMP ->
          Type.time(Type.Kind.TIMESTAMP, MICROS, ((Types.TimestampType) type).shouldAdjustToUTC());
      case TIMESTAMP_NANO ->
          Type.time(
              Type.Kind.TIMESTAMP, NANOS, ((Types.TimestampNanoType) type).shouldAdjustToUTC());
      case STRING -> Type.STRING;
      case UUID -> Type.UUID;
      case FIXED -> Type.sized(Type.Kind.BINARY, ((Types.FixedType) type).length());
      case BINARY -> Type.of(Type.Kind.BINARY);
      case DECIMAL ->
          Type.decimal(((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case STRUCT -> nested(Type.Kind.STRUCT, type);
      case LIST -> nested(Type.Kind.LIST, type);
      case MAP -> nested(Type.Kind.MAP, type);
      case UNKNOWN -> Type.NULL;
      case VARIANT, GEOMETRY, GEOGRAPHY -> LakeField.unreadable(type.toString());
    };
  }

  private static Type nested(Type.Kind kind, org.apache.iceberg.types.Type type) {
    return Type.nested(
        kind,
        type.asNestedType().fields().stream()
            .map(field -> new Column(field.name(), typeOf(field.type()), field.isOptional()))
            .toList());
  }
}
