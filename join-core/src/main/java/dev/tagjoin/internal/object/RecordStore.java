package dev.tagjoin.internal.object;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.PassedOver;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads an input's records as bytes, and makes objects of them. Each call of {@link #decode} makes
 * a new one, so user code never meets a reused object.
 */
public interface RecordStore<T> extends Serializable {
  Records open(Chunk chunk, TaskAttemptContext context) throws IOException, InterruptedException;

  T decode(Slice record) throws Exception;

  /** The same for filters and extractors, which usually read few of the record's values. */
  default T decodeLazily(Slice record) throws Exception {
    return decode(record);
  }

  /** What the files say of their records, in the format's own terms. */
  default @Nullable Object schema(Class<?> type) {
    return null;
  }

  /** What starts a file of printed records. */
  default byte[] header() {
    return new byte[0];
  }

  /** Appends the record as a line of text. */
  void print(Slice record, ByteBuilder out) throws IOException;

  /** The records of one chunk. */
  interface Records extends Closeable {
    /** Points {@code record} at the next one, if there is one. */
    boolean next(Slice record) throws IOException, InterruptedException;

    /** The current record as a bad row. */
    BadRow bad(String reason, @Nullable Throwable cause);

    long consumed() throws IOException, InterruptedException;

    /** How many records of this kind it has counted and not handed over. */
    default long passedOver(PassedOver kind) {
      return 0;
    }
  }
}
