package dev.tagjoin.result;

/** The join was refused before it started: a missing input, an unknown column, an inexact plan. */
public final class InvalidJoinException extends JoinException {
  private static final long serialVersionUID = 1;

  /** Creates the exception. */
  public InvalidJoinException(String message) {
    super(message, null);
  }
}
