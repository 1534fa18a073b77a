package dev.tagjoin.internal.connector.delta;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.defaults.engine.DefaultParquetHandler;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.defaults.internal.data.vector.DefaultGenericVector;
import io.delta.kernel.defaults.internal.data.vector.DefaultStructVector;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/**
 * Reads a log for Kernel, which refuses the type {@code void}. Kernel sees a struct without fields
 * in its place, which like {@code void} no file can store.
 */
final class LogEngine extends DefaultEngine {
  private static final String SCHEMA = "schemaString";
  private static final String FEATURES = "readerFeatures";

  private final LogFiles files;
  private volatile boolean sawCatalogFeature;

  LogEngine(LogFiles files) {
    super(files);
    this.files = files;
  }

  @Override
  public JsonHandler getJsonHandler() {
    return new DefaultJsonHandler(files) {
      @Override
      public CloseableIterator<ColumnarBatch> readJsonFiles(
          CloseableIterator<FileStatus> log, StructType columns, Optional<Predicate> filter)
          throws IOException {
        return super.readJsonFiles(log, withProvider(columns), filter)
            .map(LogEngine.this::prepared);
      }
    };
  }

  @Override
  public ParquetHandler getParquetHandler() {
    return new DefaultParquetHandler(files) {
      @Override
      public CloseableIterator<FileReadResult> readParquetFiles(
          CloseableIterator<FileStatus> log, StructType columns, Optional<Predicate> filter)
          throws IOException {
        return super.readParquetFiles(log, withProvider(columns), filter)
            .map(read -> new FileReadResult(prepared(read.getData()), read.getFilePath()));
      }
    };
  }

  /**
   * Adds the one field of an added file that Kernel does not know. A checkpoint or a deletion
   * vector would otherwise make a clustered file look as if it were not.
   */
  private static StructType withProvider(StructType columns) {
    return new StructType(
        columns.fields().stream()
            .map(
                field ->
                    field.getName().equals("add")
                            && field.getDataType() instanceof StructType add
                            && add.indexOf("stats") >= 0
                        ? field.withDataType(add.add("clusteringProvider", StringType.STRING))
                        : field)
            .toList());
  }

  /** Returns whether a protocol that Kernel has read leaves the table's commits to a catalog. */
  boolean sawCatalogFeature() {
    return sawCatalogFeature;
  }

  private void noteFeatures(ColumnVector protocols, int field, int rows) {
    for (int row = 0; row < rows; row++) {
      if (!protocols.isNullAt(row) && !protocols.getChild(field).isNullAt(row)) {
        sawCatalogFeature |=
            VectorUtils.toJavaList(protocols.getChild(field).getArray(row))
                .contains("catalogManaged");
      }
    }
  }

  // Commits, checkpoints and checksum files each name their columns in a way of their own.
  private ColumnarBatch prepared(ColumnarBatch batch) {
    StructType columns = batch.getSchema();
    for (int index = 0; index < columns.length(); index++) {
      if (columns.at(index).getDataType() instanceof StructType type
          && type.indexOf(FEATURES) >= 0) {
        noteFeatures(batch.getColumnVector(index), type.indexOf(FEATURES), batch.getSize());
      }
    }
    for (int index = 0; index < columns.length(); index++) {
      if (columns.at(index).getDataType() instanceof StructType type && type.indexOf(SCHEMA) >= 0) {
        ColumnVector[] vectors = new ColumnVector[columns.length()];
        Arrays.setAll(vectors, batch::getColumnVector);
        vectors[index] = withoutVoid(vectors[index], type, batch.getSize());
        return new DefaultColumnarBatch(batch.getSize(), columns, vectors);
      }
    }
    return batch;
  }

  private static ColumnVector withoutVoid(ColumnVector metadata, StructType type, int rows) {
    ColumnVector[] fields = new ColumnVector[type.length()];
    Arrays.setAll(fields, metadata::getChild);
    ColumnVector stored = fields[type.indexOf(SCHEMA)];
    boolean[] nulls = new boolean[rows];
    Object[] schemas = new Object[rows];
    for (int row = 0; row < rows; row++) {
      nulls[row] = metadata.isNullAt(row);
      if (!nulls[row] && !stored.isNullAt(row)) {
        schemas[row] = withoutVoid(stored.getString(row));
      }
    }
    fields[type.indexOf(SCHEMA)] = DefaultGenericVector.fromArray(StringType.STRING, schemas);
    return new DefaultStructVector(rows, type, Optional.of(nulls), fields);
  }

  private static String withoutVoid(String schema) {
    try {
      JsonNode tree = LogJson.MAPPER.readTree(schema);
      return replaceVoid(tree) ? tree.toString() : schema;
    } catch (JsonProcessingException leftToKernel) {
      return schema;
    }
  }

  private static boolean replaceVoid(JsonNode owner) {
    boolean found = false;
    for (JsonNode field : owner.path("fields")) {
      found |= replaceVoid(field);
    }
    for (String role : SchemaJson.TYPE_ROLES) {
      JsonNode type = owner.path(role);
      if (type.isObject()) {
        found |= replaceVoid(type);
      } else if (type.asText().equalsIgnoreCase("void")) {
        ((ObjectNode) owner).set(role, SchemaJson.emptyStruct());
        found = true;
      }
    }
    return found;
  }
}
