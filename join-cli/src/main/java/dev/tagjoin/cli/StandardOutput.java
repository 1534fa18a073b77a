package dev.tagjoin.cli;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/**
 * Drops the rest of the output once its reader has gone, as {@code head} does. That is no failure.
 */
final class StandardOutput extends FilterOutputStream {
  private boolean readerGone;

  StandardOutput(OutputStream out) {
    super(out);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      if (!readerGone) {
        out.write(bytes, offset, length);
      }
    } catch (IOException e) {
      readerGone = String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
      if (!readerGone) {
        throw new IOException("cannot write to standard output: " + e.getMessage(), e);
      }
    }
  }
}
