package dev.tagjoin.internal.connector.delta;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.lake.LakeField;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import io.delta.kernel.internal.util.ColumnMapping;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Defines a new table, or one that has grown. Its protocol is the lowest that holds its columns, so
 * that as many programs as possible can read it.
 */
final class Definitions {
  private static final String LOCAL_TIMES = "timestampNtz";
  private static final String MAPPING = "columnMapping";
  private static final int LISTING_READER = 3;
  private static final int LISTING_WRITER = 7;

  /** The features that each version of a writer has added, before protocols listed them. */
  private static final List<List<String>> IMPLIED =
      List.of(
          List.of(),
          List.of("appendOnly", "invariants"),
          List.of("checkConstraints"),
          List.of("changeDataFeed", "generatedColumns"),
          List.of(MAPPING),
          List.of("identityColumns"));

  private Definitions() {}

  /** Defines a table for a result. */
  static TableDefinition create(TableSchema result, List<String> partitionBy) {
    boolean maps = SchemaJson.needsMapping(Type.nested(Type.Kind.STRUCT, result.columns()));
    ObjectNode metadata = LogJson.object().put("id", UUID.randomUUID().toString());
    metadata.putObject("format").put("provider", "parquet").putObject("options");
    metadata.put("schemaString", SchemaJson.emptyStruct().toString());
    ArrayNode partitions = metadata.putArray("partitionColumns");
    for (String column : partitionNames(result, partitionBy)) {
      partitions.add(column);
    }
    ObjectNode properties = metadata.putObject("configuration");
    if (maps) {
      properties.put(ColumnMapping.COLUMN_MAPPING_MODE_KEY, "name");
    }
    metadata.put("createdTime", System.currentTimeMillis());
    ObjectNode protocol =
        LogJson.object()
            .put("minReaderVersion", maps ? 2 : 1)
            .put("minWriterVersion", maps ? 5 : 2);
    return grow(new TableDefinition(metadata, protocol), result.columns());
  }

  private static Set<String> partitionNames(TableSchema result, List<String> partitionBy) {
    Set<String> names = new LinkedHashSet<>();
    for (String asked : partitionBy) {
      Column column = result.columns().get(Columns.find(result.names(), asked, "the result"));
      Arguments.require(
          !column.type().isNested(),
          "A Delta table cannot be partitioned by %q, which has the type %t.",
          column.name(),
          column.type());
      Arguments.require(
          names.add(column.name()), "%s names %q twice.", Setting.PARTITION_BY, column.name());
    }
    Arguments.require(
        names.size() < result.size(),
        "A Delta table needs a column that %s does not name.",
        Setting.PARTITION_BY);
    return names;
  }

  /** Returns a table with these columns, of which its own are the first. */
  static TableDefinition grow(TableDefinition table, List<Column> columns) {
    SchemaJson json =
        new SchemaJson(
            table.mapsColumns(),
            Math.max(
                greatestId(table.fields()),
                table.number(ColumnMapping.COLUMN_MAPPING_MAX_COLUMN_ID_KEY, 0)));
    ObjectNode schema = table.schema();
    json.grow(schema, table.columns().columns(), columns, null);
    ObjectNode metadata = table.metadata().put("schemaString", schema.toString());
    if (table.mapsColumns()) {
      ((ObjectNode) metadata.get("configuration"))
          .put(ColumnMapping.COLUMN_MAPPING_MAX_COLUMN_ID_KEY, Integer.toString(json.lastId()));
    }
    boolean hasLocalTimes =
        Type.nested(Type.Kind.STRUCT, columns)
            .hasPart(type -> type.kind() == Type.Kind.TIMESTAMP && !type.utc());
    return new TableDefinition(
        metadata,
        hasLocalTimes && !table.features().contains(LOCAL_TIMES)
            ? withFeature(table.protocol(), LOCAL_TIMES)
            : table.protocol());
  }

  private static int greatestId(List<LakeField> fields) {
    return fields.stream()
        .mapToInt(field -> Math.max(field.id(), greatestId(field.children())))
        .max()
        .orElse(0);
  }

  /** Adds a feature for readers and writers, and lists those that the old versions implied. */
  private static ObjectNode withFeature(ObjectNode old, String feature) {
    int reader = old.path("minReaderVersion").asInt();
    int writer = old.path("minWriterVersion").asInt();
    Set<String> ofReaders = new LinkedHashSet<>(reader == 2 ? List.of(MAPPING) : List.of());
    Set<String> ofWriters = new LinkedHashSet<>(ofReaders);
    IMPLIED.stream().limit(writer < LISTING_WRITER ? writer : 0).forEach(ofWriters::addAll);
    old.path("readerFeatures").forEach(name -> ofReaders.add(name.asText()));
    old.path("writerFeatures").forEach(name -> ofWriters.add(name.asText()));
    if (ofWriters.contains(MAPPING)) {
      ofReaders.add(MAPPING);
    }
    ObjectNode protocol =
        LogJson.object()
            .put("minReaderVersion", LISTING_READER)
            .put("minWriterVersion", LISTING_WRITER);
    ofReaders.add(feature);
    ofWriters.add(feature);
    ofReaders.forEach(protocol.putArray("readerFeatures")::add);
    ofWriters.forEach(protocol.putArray("writerFeatures")::add);
    return protocol;
  }
}
