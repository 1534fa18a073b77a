package dev.tagjoin.internal.connector.iceberg;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.format.FileMetrics;
import dev.tagjoin.internal.connector.lake.LakeValues;
import dev.tagjoin.internal.connector.lake.WrittenFile;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;

/**
 * Describes written files as a manifest does, with the statistics that the table's properties ask
 * for.
 */
final class ManifestEntries {
  private final TableMetadata table;
  private final MetricsConfig modes;

  ManifestEntries(TableMetadata table) {
    this.table = table;
    modes = MetricsConfig.from(table.properties(), table.schema(), table.sortOrder());
  }

  DataFile dataFile(WrittenFile file) {
    DataFiles.Builder entry =
        DataFiles.builder(table.spec())
            .withPath(file.path().toString())
            .withFormat(org.apache.iceberg.FileFormat.PARQUET)
            .withFileSizeInBytes(file.metrics().length())
            .withMetrics(metrics(file.metrics()));
    return (table.spec().fields().isEmpty()
            ? entry
            : entry.withPartition(Partitioning.values(table.spec(), file.partition())))
        .build();
  }

  private Metrics metrics(FileMetrics file) {
    Map<Integer, Long> sizes = new HashMap<>();
    Map<Integer, Long> values = new HashMap<>();
    Map<Integer, Long> nulls = new HashMap<>();
    Map<Integer, Long> nans = new HashMap<>();
    Map<Integer, ByteBuffer> lower = new HashMap<>();
    Map<Integer, ByteBuffer> upper = new HashMap<>();
    for (FileMetrics.ColumnMetrics column : file.columns()) {
      int id = column.id();
      MetricsModes.MetricsMode mode = modes.columnMode(table.schema().findColumnName(id));
      // Only what lies outside lists and maps has an accessor.
      if (mode instanceof MetricsModes.None || table.schema().accessorForField(id) == null) {
        continue;
      }
      sizes.put(id, column.storedSize());
      values.put(id, column.values());
      nulls.put(id, column.nulls());
      if (column.type().isFloating()) {
        nans.put(id, column.nans());
      }
      if (column.bounds() != null && !(mode instanceof MetricsModes.Counts)) {
        putBounds(
            column,
            mode instanceof MetricsModes.Truncate cut ? cut.length() : Integer.MAX_VALUE,
            lower,
            upper);
      }
    }
    return new Metrics(file.rows(), sizes, values, nulls, nans, lower, upper);
  }

  private void putBounds(
      FileMetrics.ColumnMetrics column,
      int length,
      Map<Integer, ByteBuffer> lower,
      Map<Integer, ByteBuffer> upper) {
    org.apache.iceberg.types.Type type = table.schema().findType(column.id());
    FileMetrics.Bounds bounds = requireNonNull(column.bounds());
    Object least = LakeValues.value(IcebergFields.typeOf(type), bounds.least());
    Object greatest = LakeValues.value(IcebergFields.typeOf(type), bounds.greatest());
    if (type instanceof Types.StringType) {
      least = UnicodeUtil.truncateStringMin((String) least, length);
      greatest = UnicodeUtil.truncateStringMax((String) greatest, length);
    } else if (type instanceof Types.BinaryType) {
      least = BinaryUtil.truncateBinaryMin((ByteBuffer) least, length);
      greatest = BinaryUtil.truncateBinaryMax((ByteBuffer) greatest, length);
    }
    lower.put(column.id(), Conversions.toByteBuffer(type, least));
    if (greatest != null) {
      upper.put(column.id(), Conversions.toByteBuffer(type, greatest));
    }
  }
}
