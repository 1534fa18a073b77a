package dev.tagjoin.internal.data.files;

import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.wording.Display;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file as the plan saw it. Every reader opens its input through this. */
public record InputFile(Path path, long size, long modified) implements Serializable {
  public static InputFile of(FileStatus status) {
    return new InputFile(status.getPath(), status.getLen(), status.getModificationTime());
  }

  public FSDataInputStream open(Configuration conf) throws IOException {
    return Storage.open(path, conf);
  }

  /** The path as a message shows it. */
  public String shown() {
    return Display.plain(Display.path(path));
  }

  /** The error for a file that cannot be read at all. */
  public BadRow damaged(String reason, @Nullable Throwable cause) {
    return new BadRow(new FileRange(this, 0, size), 0, null, reason, cause);
  }
}
