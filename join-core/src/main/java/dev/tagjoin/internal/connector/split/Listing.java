package dev.tagjoin.internal.connector.split;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The client's view of one source's input. */
public interface Listing {
  /** Returns the files and folders that it reads. */
  List<Path> paths();

  /** Returns the bytes it takes in storage. */
  long size();

  /** Cuts the input, in order, into chunks of about this size where the format allows. */
  List<Chunk> chunks(long chunkSize) throws IOException, InterruptedException;

  /**
   * Returns about {@code count} chunks that start all over the input. They may start inside a
   * record, so they serve estimates only.
   */
  List<Chunk> windows(int count) throws IOException, InterruptedException;

  /**
   * Returns whether a window costs far more than its rows, as where each column has a page to
   * expand.
   */
  default boolean hasCostlyWindows() {
    return false;
  }

  /** Returns the Delta version or Iceberg snapshot that it lists; null if it has none. */
  default @Nullable Long snapshot() {
    return null;
  }

  /** Returns null unless some of its files are in buckets of this stored column. */
  default @Nullable Bucketing bucketing(int column) {
    return null;
  }

  /**
   * Returns the files that are left out, since none of their rows can have a key of the other side.
   */
  default Skipped skipped() {
    return Skipped.NONE;
  }

  /** So many files, of so many bytes together. */
  record Skipped(long files, long bytes) {
    public static final Skipped NONE = new Skipped(0, 0);

    public Skipped plus(long fileBytes) {
      return new Skipped(files + 1, bytes + fileBytes);
    }
  }
}
