package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * One file of a table, looked at. It travels to the tasks with each of its chunks, so it is small.
 */
public interface TableFile extends Serializable {
  /** The type of a column that holds each whole row as a JSON object. */
  Type WHOLE_ROW = Type.JSON.labelled("row");

  InputFile file();

  TableSchema schema();

  /** The ids that the file stores for the columns of {@link #schema}. */
  default FieldIds fieldIds() {
    return FieldIds.NONE;
  }

  /** The separator, if this is delimited text. */
  default @Nullable String delimiter() {
    return null;
  }

  /** About the most that a reader of these columns needs, however it saves memory. */
  default long readMemory(List<Integer> columns) {
    return 0;
  }

  /** The buckets that its table's log puts it in, by the column that is hashed. */
  default Map<Integer, Bucket> buckets() {
    return Map.of();
  }

  /** A lake table's file with {@link RowIds} from this one on as a last column. */
  default TableFile withRowIds(long first) {
    throw new UnsupportedOperationException();
  }

  /**
   * A file whose types are only a guess, with each column once more as the JSON that it is written
   * in, and last a {@link #WHOLE_ROW}. Null for any other file.
   */
  default @Nullable TableFile withSources() {
    return null;
  }

  /** A file of delimited text with each column once more, as its fields are spelled. */
  default TableFile withSpellings() {
    throw new UnsupportedOperationException();
  }

  /** Equal for the files of one partition of a table. */
  default Object partition() {
    return file().path().getParent();
  }

  /**
   * Whether it could have a row that passes the test in a column, as far as is known without
   * opening it.
   */
  default boolean mayHold(int column, Scan.RangeTest ranges) {
    return true;
  }

  /** Whether it has lines above its header, which are no part of the table. */
  default boolean hasTitle() {
    return false;
  }

  /** Whether its readers ask {@link Scan#ranges}. */
  default boolean hasStatistics() {
    return false;
  }

  /** Cuts the rows, in order, into chunks of about this size where the format allows. */
  List<Chunk> chunks(long chunkSize);

  /** Chunks for a sample, of which only the first rows are read. They may start inside a record. */
  default List<Chunk> windows(long windowSize) {
    return chunks(windowSize);
  }

  BatchReader read(Chunk chunk, Scan scan, Configuration conf) throws IOException;

  /** Whether it can copy runs of its columns into text of this encoding. */
  default boolean copies(RowEncoding encoding) {
    return false;
  }

  /** A reader with a further vector for each run, if it {@link #copies} them. */
  default BatchReader read(Chunk chunk, Scan scan, List<TextRun> runs, Configuration conf)
      throws IOException {
    throw new UnsupportedOperationException();
  }
}
