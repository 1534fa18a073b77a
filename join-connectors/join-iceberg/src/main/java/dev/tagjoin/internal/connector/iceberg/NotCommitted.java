package dev.tagjoin.internal.connector.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.iceberg.exceptions.CleanableFailure;

/** A failure of the store after which it is certain that a commit did not and cannot happen. */
final class NotCommitted extends UncheckedIOException implements CleanableFailure {
  private static final long serialVersionUID = 1;

  NotCommitted(IOException cause) {
    super(cause.getMessage(), cause);
  }
}
