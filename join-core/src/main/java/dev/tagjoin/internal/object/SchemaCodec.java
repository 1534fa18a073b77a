package dev.tagjoin.internal.object;

import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.source.Codec;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * The codec of a source whose files carry their schema. Such a source reads through the table's
 * scan if it can, and else through its input format and this codec.
 */
public interface SchemaCodec<T> extends Codec<T> {
  FileFormat format();

  /**
   * Opens the source as a view of the scan, or returns null if only the input format can read it.
   */
  @Nullable OpenedSource<T> scan(String source, TableOptions table, RunContext run)
      throws IOException;

  /** Returns the codec for these files, or refuses them. */
  Codec<T> fit(String source, List<FileStatus> files, Configuration conf) throws IOException;

  /** Returns what {@link #fit} found, in the format's own terms. */
  Object schema();
}
