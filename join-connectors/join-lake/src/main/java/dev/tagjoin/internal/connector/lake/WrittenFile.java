package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.connector.format.FileMetrics;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;

/**
 * A data file that a task has finished.
 *
 * @param partition a framed cell for each field of the table's partitioning
 */
@SuppressWarnings("ArrayRecordComponent")
public record WrittenFile(Path path, byte[] partition, FileMetrics metrics)
    implements Serializable {}
