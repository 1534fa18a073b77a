package dev.tagjoin.internal.connector.format;

import com.google.common.base.Throwables;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.storage.FileRange;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;

/** Tells a damaged file from a failing store, when a format's library gives up. */
public final class ReadFailures {
  private ReadFailures() {}

  /**
   * Returns a bad row that cannot be skipped; or the failure itself, where another attempt may
   * succeed.
   *
   * @param row from 1, or 0 for the file as a whole
   */
  public static IOException of(String format, FileRange range, long row, Exception failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof IOException known && (cause instanceof BadRow || isOfStore(known))) {
        return known;
      }
    }
    Throwable root = Throwables.getRootCause(failure);
    String detail = root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
    String reason =
        Message.of(
            "the file is cut short, damaged, or not %s (%s).", format, Display.clip(detail, 160));
    return new BadRow(range, row, null, reason, failure);
  }

  private static boolean isOfStore(IOException failure) {
    return failure instanceof FileNotFoundException
        || failure instanceof java.nio.file.FileSystemException
        || failure instanceof InterruptedIOException
        || failure instanceof ClosedChannelException
        || failure instanceof SocketException
        || failure.getClass().getName().startsWith("org.apache.hadoop.");
  }
}
