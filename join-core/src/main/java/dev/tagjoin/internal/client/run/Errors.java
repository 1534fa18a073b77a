package dev.tagjoin.internal.client.run;

import com.google.common.base.Throwables;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.result.JoinException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import org.jspecify.annotations.Nullable;

/** Words failures for the user. */
public final class Errors {
  private Errors() {}

  public static JoinException toJoinException(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    String text = String.valueOf(root.getMessage());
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
    if (text.contains("No space left on device")
        || text.startsWith("Could not find any valid local directory")
        || text.startsWith("No space available")) {
      return diskFull(
          Display.plain(String.valueOf(firstIoException(failure).getMessage())), failure);
    }
    if (failure instanceof JoinException known) {
      return known;
    }
    return new JoinException(
        "The join failed: "
            + (failure instanceof IOException && failure.getMessage() != null
                ? failure.getMessage()
                : failure),
        failure);
  }

  static JoinException diskFull(String detail, @Nullable Throwable cause) {
    return new JoinException(
        "A disk is full: "
            + detail
            + "\nMake room, or put scratch files on another disk with "
            + Setting.TMP_DIR
            + ".",
        cause);
  }

  private static Throwable firstIoException(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .filter(IOException.class::isInstance)
        .findFirst()
        .orElse(failure);
  }
}
