package dev.tagjoin.result;

import org.jspecify.annotations.Nullable;

/** A join did not finish, and published nothing. Subclasses name the kinds of user error. */
public class JoinException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception. */
  public JoinException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
