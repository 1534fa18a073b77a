package dev.tagjoin.result;

/** The data broke a rule that the join was asked to check. The message names a key. */
public final class CheckFailedException extends JoinException {
  private static final long serialVersionUID = 1;

  /** Creates the exception. */
  public CheckFailedException(String message) {
    super(message, null);
  }
}
