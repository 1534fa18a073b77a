package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.step.Destination;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A result that ends up as files, or that the client copies to a stream. */
public final class FileDestination {
  private FileDestination() {}

  /** Returns a folder of parts. A null stands for an output format that writes no files. */
  public static Destination folder(@Nullable Path folder) {
    return new Destination(folder, null, null);
  }

  /** Returns a stream that gets the parts once the run has succeeded. */
  public static Destination stream(OutputStream stream, Destination.Assembly assembly) {
    return new Destination(null, stream, assembly);
  }
}
