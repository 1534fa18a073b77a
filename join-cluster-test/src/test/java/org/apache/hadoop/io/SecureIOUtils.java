package org.apache.hadoop.io;

import org.apache.hadoop.conf.Configuration;
import java.io.File;
import org.apache.hadoop.fs.FileSystem;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import java.io.RandomAccessFile;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Shadows Hadoop's class in the servers' process, and nowhere else. Under Kerberos the original
 * needs libhadoop to check who owns a map's output, and Maven has no libhadoop.
 */
public final class SecureIOUtils {
  private SecureIOUtils() {}

  public static RandomAccessFile openForRandomRead(File file, String mode, String owner, String group) throws IOException {
    return new RandomAccessFile(file, mode);
  }

  public static FSDataInputStream openFSDataInputStream(File file, String owner, String group) throws IOException {
    return FileSystem.getLocal(new Configuration()).getRaw().open(new Path(file.getAbsolutePath()));
  }
}
