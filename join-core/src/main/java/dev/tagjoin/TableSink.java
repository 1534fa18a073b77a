package dev.tagjoin;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.ResultFormat;
import dev.tagjoin.internal.base.spec.Destination;
import dev.tagjoin.internal.data.files.Compression;
import dev.tagjoin.internal.data.join.TableResult;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a {@link TableJoin} writes: UTF-8 with LF. The setters change this object and
 * return it.
 */
public final class TableSink {
  private final @Nullable Path path;
  private final @Nullable OutputStream stream;
  private final boolean inParts;
  private @Nullable String codec;
  @Nullable Byte delimiter;
  boolean spreadsheet;

  private TableSink(@Nullable Path path, @Nullable OutputStream stream, boolean inParts) {
    this.path = path;
    this.stream = stream;
    this.inParts = inParts;
  }

  /** Returns a sink of {@code part-*} files, each with the header, and {@code _SUCCESS}. */
  public static TableSink folder(Path folder) {
    return new TableSink(folder, null, true);
  }

  /** Returns a sink of one file. */
  public static TableSink file(Path file) {
    return new TableSink(file, null, false);
  }

  /**
   * Returns a sink that copies the result to a stream once the join has succeeded, and leaves it
   * open.
   */
  public static TableSink stream(OutputStream stream) {
    return new TableSink(null, stream, false);
  }

  /** Sets the separator. The default is the left table's. */
  public TableSink delimiter(char separator) {
    delimiter = Arguments.delimiter(separator);
    return this;
  }

  /** Compresses by a Hadoop codec such as {@code gzip}. */
  public TableSink compress(String codecName) {
    codec = codecName;
    return this;
  }

  /**
   * Writes for Excel: a byte order mark, and an apostrophe before any cell that would be taken for
   * a formula.
   */
  public TableSink spreadsheet() {
    spreadsheet = true;
    return this;
  }

  ResultFormat output(TableResult result, Configuration conf) {
    return inParts
        ? result.output(result.header(), codecClass(conf))
        : result.output(new byte[0], null);
  }

  Destination destination(TableResult result, Configuration conf) {
    return new Destination(
        path,
        stream,
        inParts ? null : new Destination.Assembly(Slice.of(result.header()), codecClass(conf)));
  }

  private @Nullable String codecClass(Configuration conf) {
    return codec == null ? null : new Compression(conf).named(codec);
  }
}
