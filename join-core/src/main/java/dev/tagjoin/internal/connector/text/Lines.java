package dev.tagjoin.internal.connector.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;

/** Counts and skips physical lines, which end with LF, CRLF or CR. */
public final class Lines {
  private Lines() {}

  public static boolean isBreak(int value) {
    return value == '\n' || value == '\r';
  }

  static boolean startsWith(byte[] bytes, int at, int limit, byte[] prefix) {
    return Arrays.equals(bytes, at, Math.min(limit, at + prefix.length), prefix, 0, prefix.length);
  }

  /** Returns the number, from 1, of the line that holds {@code offset}. */
  public static long numberAt(TextFile file, long offset, Configuration conf) throws IOException {
    return walk(file, offset, Long.MAX_VALUE, conf).breaks() + 1;
  }

  /** Returns the offset after the first {@code count} lines. */
  public static long offsetAfter(TextFile file, long count, Configuration conf) throws IOException {
    return walk(file, Long.MAX_VALUE, count, conf).offset();
  }

  private record Place(long offset, long breaks) {}

  private static Place walk(TextFile file, long maxOffset, long maxBreaks, Configuration conf)
      throws IOException {
    long offset = 0;
    long breaks = 0;
    try (InputStream in = file.open(0, conf)) {
      byte[] buffer = new byte[1 << 16];
      int previous = 0;
      for (int count = 0, at = 0; offset < maxOffset && breaks < maxBreaks; offset++) {
        if (at == count) {
          count = in.readNBytes(buffer, 0, buffer.length);
          at = 0;
          if (count == 0) {
            break;
          }
        }
        int value = buffer[at++];
        if (value == '\r' || (value == '\n' && previous != '\r')) {
          breaks++;
        }
        previous = value;
      }
    }
    return new Place(offset, breaks);
  }
}
