package dev.tagjoin.internal.connector.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Maps;
import dev.tagjoin.internal.connector.format.FileMetrics;
import dev.tagjoin.internal.connector.lake.Deletes;
import dev.tagjoin.internal.connector.lake.DeletionVector;
import dev.tagjoin.internal.connector.lake.LakeField;
import dev.tagjoin.internal.connector.lake.LakeListing;
import dev.tagjoin.internal.connector.lake.LakeLog;
import dev.tagjoin.internal.connector.lake.LoggedFile;
import dev.tagjoin.internal.connector.lake.StoredFile;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.scan.TableSnapshot;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.option.FileFormat;
import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.util.ColumnMapping;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file that a Delta log has added. */
final class DeltaEntry implements LakeListing.Entry {
  private final Context table;
  private final Path path;
  private final long size;
  private final @Nullable DeletionVectorDescriptor vector;
  private final Map<Integer, byte @Nullable []> constants = new HashMap<>();
  private final Map<Integer, FileMetrics.@Nullable Bounds> bounds = new HashMap<>();
  private final Set<Integer> withoutNulls = new HashSet<>();

  /** What all entries of a version share. */
  record Context(
      TableQuery query,
      LakeListing listing,
      Path root,
      LakeLog log,
      List<LakeField> partitions,
      Configuration conf) {

    /** Starts to list a version of a table, as it is seen in these columns. */
    static Context of(
        TableQuery query, Path root, Snapshot version, List<LakeField> fields, RunContext run) {
      List<String> partitioning = version.getPartitionColumnNames();
      boolean byId =
          ColumnMapping.getColumnMappingMode(version.getTableProperties())
              == ColumnMapping.ColumnMappingMode.ID;
      return new Context(
          query,
          new LakeListing(
              query,
              new TableSnapshot(DeltaConnector.SCHEME, root, version.getVersion(), partitioning),
              fields,
              run),
          root,
          new LakeLog(
              DeltaConnector.TITLE,
              "version",
              byId ? StoredFile.Matching.IDS : StoredFile.Matching.NAMES,
              byId ? "its columns have no ids, but its table maps columns by id." : null),
          DeltaFields.named(fields, partitioning),
          run.conf());
    }
  }

  DeltaEntry(LiveFile file, Context table) throws BadRow {
    this.table = table;
    path = file.pathIn(table.root());
    size = file.size();
    vector = file.vector();
    Map<String, String> values = file.partitionValues();
    for (LakeField field : table.partitions()) {
      constants.put(field.id(), partitionValue(field, DeltaValues.partitionText(field, values)));
    }
    JsonNode statistics =
        table.listing().boundedColumns().isEmpty() ? MissingNode.getInstance() : file.statistics();
    for (LakeField field : table.listing().boundedColumns()) {
      bounds.put(field.id(), DeltaValues.bounds(field, statistics));
      if (statistics.path("nullCount").path(field.storedNames().get(0)).asLong(-1) == 0) {
        withoutNulls.add(field.id());
      }
    }
  }

  private byte @Nullable [] partitionValue(LakeField field, @Nullable String text) throws BadRow {
    Operand column =
        table.query().operand(field.column().name(), field.type(), Operand.Origin.STATED);
    if (DeltaValues.lacksZone(field, text) && table.query().zone() == null) {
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
  public boolean hasNoNulls(LakeField column) {
    return withoutNulls.contains(column.id());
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
