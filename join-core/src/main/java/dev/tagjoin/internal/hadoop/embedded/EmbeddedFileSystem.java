package dev.tagjoin.internal.hadoop.embedded;

import dev.tagjoin.internal.planner.HadoopSettings;
import dev.tagjoin.internal.storage.ForklessFileSystem;
import dev.tagjoin.internal.task.EmbeddedChannel;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;

/**
 * The local file system of an embedded job: no child processes, no checksum files, and a failed
 * write reaches the client even if Hadoop's own code made it.
 */
public final class EmbeddedFileSystem extends LocalFileSystem {
  public EmbeddedFileSystem() {
    super(new Watched());
  }

  // Not in the constructor: newer Hadoop versions turn checksums on again here.
  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    setVerifyChecksum(false);
    setWriteChecksum(false);
  }

  /** Makes {@code conf} use it, unless the user has chosen another. */
  public static void install(Configuration conf) {
    if (!HadoopSettings.isUsers(conf, "fs.file.impl")) {
      conf.set("fs.file.impl", EmbeddedFileSystem.class.getName());
      conf.setBoolean("fs.file.impl.disable.cache", true);
    }
  }

  private static final class Watched extends ForklessFileSystem {
    @Override
    protected void writeFailed(IOException failure) {
      EmbeddedChannel live = EmbeddedChannel.of(getConf());
      if (live != null) {
        live.fail(failure);
      }
    }
  }
}
