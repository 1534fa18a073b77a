package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.write.PartitionColumn;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.option.FileFormat;
import java.util.List;

/**
 * The rows that a run hands to a {@link TableTarget}.
 *
 * @param format the format in which files would hold them
 * @param schema their columns, without those that name folders
 * @param partitions the columns that name folders
 * @param text how delimited text is written unless the user says otherwise
 */
public record ResultShape(
    FileFormat format, TableSchema schema, List<PartitionColumn> partitions, WriteOptions text) {
  public ResultShape with(List<Column> columns) {
    return new ResultShape(format, new TableSchema(columns), partitions, text);
  }
}
