package dev.tagjoin.internal.base.spec;

import dev.tagjoin.internal.base.bytes.Slice;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the result ends up: a folder, one file, a stream, or wherever an output format puts it.
 *
 * @param assembly how the parts become one file or stream; null leaves them as they are
 */
public record Destination(
    @Nullable Path path, @Nullable OutputStream stream, @Nullable Assembly assembly) {

  /** The parts follow the header, all compressed by the codec of this class name. */
  public record Assembly(Slice header, @Nullable String codec) {}
}
