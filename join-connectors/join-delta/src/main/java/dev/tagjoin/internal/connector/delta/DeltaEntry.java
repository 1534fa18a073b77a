package dev.tagjoin.internal.connector.delta;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Maps;
import dev.tagjoin.internal.connector.format.FileMetrics;
import dev.tagjoin.internal.connector.lake.Deletes;
import dev.tagjoin.internal.connector.lake.DeletionVector;
import dev.tagjoin.internal.connector.lake.LakeField;
import dev.tagjoin.internal.connector.lake.LakeListing;
import dev.tagjoin.internal.connector.lake.LakeLog;
import dev.tagjoin.internal.connector.lake.LoggedFile;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.option.FileFormat;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file that a Delta log has added. */
final class DeltaEntry implements LakeListing.Entry {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final Context table;
  private final Path path;
  private final long size;
  private final @Nullable DeletionVectorDescriptor vector;
  private final Map<Integer, byte @Nullable []> constants = new HashMap<>();
  private final Map<Integer, FileMetrics.@Nullable Bounds> bounds = new HashMap<>();

  /** What all entries of a snapshot share. */
  record Context(
      TableQuery query,
      LakeListing listing,
      Path root,
      LakeLog log,
      List<LakeField> partitions,
      Configuration conf) {}

  DeltaEntry(Row scanFile, Context table) throws BadRow {
    this.table = table;
    AddFile add = new AddFile(scanFile.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
    path = new Path(table.root(), new Path(URI.create(add.getPath())));
    size = add.getSize();
    vector = InternalScanFileUtils.getDeletionVectorDescriptorFromRow(scanFile);
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.putAll(InternalScanFileUtils.getPartitionValues(scanFile));
    for (LakeField field : table.partitions()) {
      constants.put(field.id(), partitionValue(field, values.get(field.storedNames().get(0))));
    }
    JsonNode statistics =
        add.getStatsJson().map(DeltaEntry::parse).orElse(MissingNode.getInstance());
    table
        .listing()
        .boundedColumns()
        .forEach(field -> bounds.put(field.id(), DeltaValues.bounds(field, statistics)));
  }

  private static JsonNode parse(String statistics) {
    try {
      return JSON.readTree(statistics);
    } catch (JsonProcessingException prunesNothing) {
      return MissingNode.getInstance();
    }
  }

  private byte @Nullable [] partitionValue(LakeField field, @Nullable String text) throws BadRow {
    Operand column =
        table.query().operand(field.column().name(), field.type(), Operand.Origin.STATED);
    if (field.type().utc()
        && text != null
        && text.contains(" ")
        && table.query().shared().zone() == null) {
      table
          .listing()
          .note(
              Message.of(
                  "The log of %s does not say in which zone the partitions of %q are, so they"
                      + " are read in UTC. Name their writer's with %s.",
                  table.query().name(), column.name(), Setting.TIME_ZONE));
    }
    try {
      return DeltaValues.partitionValue(column, text);
    } catch (IllegalArgumentException e) {
      throw new InputFile(path, size, 0)
          .damaged(
              Message.of(
                  "the log gives it the partition %q, which is no %s.",
                  column.name() + "=" + text, field.type()),
              e);
    }
  }

  @Override
  public LoggedFile file() {
    return new LoggedFile(table.log(), path, size, FileFormat.PARQUET, constants);
  }

  @Override
  public FileMetrics.@Nullable Bounds bounds(LakeField column) {
    return bounds.get(column.id());
  }

  @Override
  public Object partition() {
    return Maps.transformValues(constants, Arrays::toString);
  }

  @Override
  public Deletes deletes() throws IOException {
    if (vector == null) {
      return Deletes.NONE;
    }
    DeletionVector own =
        vector.isInline()
            ? new DeletionVector(new InputFile(path, size, 0), 0, vector.inlineData())
            : new DeletionVector(
                table.log().find(placeOf(vector), table.conf()),
                vector.getOffset().orElse(0),
                null);
    return new Deletes(List.of(own), List.of());
  }

  private Path placeOf(DeletionVectorDescriptor stored) {
    return stored.getStorageType().equals(DeletionVectorDescriptor.PATH_DV_MARKER)
        ? new Path(URI.create(stored.getPathOrInlineDv()))
        : new Path(stored.getAbsolutePath(table.root().toString()));
  }
}
