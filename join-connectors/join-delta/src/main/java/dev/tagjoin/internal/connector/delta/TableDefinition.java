package dev.tagjoin.internal.connector.delta;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.connector.lake.LakeField;
import dev.tagjoin.internal.type.TableSchema;
import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.internal.util.ColumnMapping;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The columns, the properties and the protocol of a table, with the actions that state them. */
final class TableDefinition {
  private final ObjectNode metadata;
  private final ObjectNode protocol;
  private final Map<String, String> properties = new TreeMap<>();
  private final Set<String> features = new TreeSet<>();
  private final List<LakeField> fields;

  TableDefinition(ObjectNode metadata, ObjectNode protocol) {
    this.metadata = metadata;
    this.protocol = protocol;
    metadata
        .path("configuration")
        .fields()
        .forEachRemaining(each -> properties.put(each.getKey(), each.getValue().asText()));
    protocol.path("writerFeatures").forEach(name -> features.add(name.asText()));
    fields =
        new DeltaFields(ColumnMapping.getColumnMappingMode(properties))
            .of(DataTypeJsonSerDe.deserializeStructType(metadata.path("schemaString").asText()));
  }

  static TableDefinition of(Snapshot version) {
    return new TableDefinition(
        LogJson.of(version.getMetadata().toRow()), LogJson.of(version.getProtocol().toRow()));
  }

  /** Returns a copy of the action that states the columns and the properties. */
  ObjectNode metadata() {
    return metadata.deepCopy();
  }

  /** Returns a copy of the action that states what readers and writers must know. */
  ObjectNode protocol() {
    return protocol.deepCopy();
  }

  /** Returns a copy of the schema. */
  ObjectNode schema() {
    return LogJson.objectIn(metadata.path("schemaString").asText());
  }

  List<LakeField> fields() {
    return fields;
  }

  TableSchema columns() {
    return LakeField.schemaOf(fields);
  }

  /** Returns the partition columns, in the order of the partitioning. */
  List<LakeField> partitions() {
    return DeltaFields.named(
        fields, Streams.stream(metadata.path("partitionColumns")).map(JsonNode::asText).toList());
  }

  Map<String, String> properties() {
    return Collections.unmodifiableMap(properties);
  }

  /** Returns the writer features that the protocol lists. An old protocol lists none. */
  Set<String> features() {
    return Collections.unmodifiableSet(features);
  }

  boolean isSet(String property) {
    return Boolean.parseBoolean(properties.get(property));
  }

  /** Returns a property's number, or the usual one if it has none. */
  int number(String property, int usual) {
    return requireNonNullElse(Ints.tryParse(properties.getOrDefault(property, "").trim()), usual);
  }

  boolean mapsColumns() {
    return ColumnMapping.isColumnMappingModeEnabled(ColumnMapping.getColumnMappingMode(properties));
  }

  boolean takesVectors() {
    return features.contains("deletionVectors") && isSet("delta.enableDeletionVectors");
  }

  boolean widensTypes() {
    return features.contains("typeWidening") && isSet("delta.enableTypeWidening");
  }

  boolean timesCommits() {
    return features.contains("inCommitTimestamp") && isSet("delta.enableInCommitTimestamps");
  }

  boolean tracksRows() {
    return features.contains("rowTracking") && !isSet("delta.rowTrackingSuspended");
  }
}
