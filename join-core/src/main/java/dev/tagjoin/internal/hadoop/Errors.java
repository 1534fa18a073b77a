package dev.tagjoin.internal.hadoop;

import com.google.common.base.Throwables;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.result.JoinException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.FileSystemException;
import org.apache.hadoop.util.DiskChecker;
import org.jspecify.annotations.Nullable;

/** Words failures for the user. */
public final class Errors {
  private static final String NO_SPACE = "No space left on device";

  private Errors() {}

  public static JoinException toJoinException(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    if (failure instanceof JoinException known
        && known.getClass() != JoinException.class
        && !(root instanceof OutOfMemoryError)) {
      return known;
    }
    if (failure instanceof UnfitValue unfit) {
      return unfit.toError();
    }
    if (failure instanceof InterruptedException || failure instanceof ClosedByInterruptException) {
      Thread.currentThread().interrupt();
      return new JoinException("The join was interrupted.", failure);
    }
    if (root instanceof OutOfMemoryError) {
      return new JoinException(
          "The join ran out of memory. Give Java a larger heap, as with "
              + Setting.HEAP.to("2g")
              + ".",
          failure);
    }
    if (isFullDisk(root)) {
      return diskFull(
          Display.plain(String.valueOf(firstIoException(failure).getMessage())), failure);
    }
    if (failure instanceof JoinException known) {
      return known;
    }
    return new JoinException(
        Message.of(
            "The join failed: %s",
            failure instanceof IOException && failure.getMessage() != null
                ? failure.getMessage()
                : failure),
        failure);
  }

  // Java has no type for a full disk, but only the system's own error is a bare IOException with
  // just these words.
  private static boolean isFullDisk(Throwable root) {
    return root instanceof DiskChecker.DiskErrorException
        || root instanceof DiskChecker.DiskOutOfSpaceException
        || (root.getClass() == IOException.class && NO_SPACE.equals(root.getMessage()))
        || (root instanceof FileSystemException failed && NO_SPACE.equals(failed.getReason()))
        || (root instanceof FileNotFoundException
            && String.valueOf(root.getMessage()).endsWith("(" + NO_SPACE + ")"));
  }

  public static JoinException diskFull(String detail, @Nullable Throwable cause) {
    return new JoinException(
        Message.of(
            "A disk is full: %s\nMake room, or put scratch files on another disk with %s.",
            detail, Setting.TMP_DIR),
        cause);
  }

  private static Throwable firstIoException(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .filter(IOException.class::isInstance)
        .findFirst()
        .orElse(failure);
  }
}
