package dev.tagjoin.result;

/**
 * The data broke a rule that the join was asked to check. The message names a key. There is no
 * result, but the report's file is written, and so are the unmatched and the rejected rows if every
 * row was seen.
 */
public final class CheckFailedException extends JoinException {
  private static final long serialVersionUID = 1;

  /** The rule's name. */
  private final String check;

  /** The source that broke it. */
  private final String source;

  /** Creates the exception for a rule without a name. */
  public CheckFailedException(String message) {
    this(message, "", "");
  }

  /** Creates the exception. */
  public CheckFailedException(String message, String check, String source) {
    super(message, null);
    this.check = check;
    this.source = source;
  }

  /** Returns the rule: {@code unique}, {@code max-unmatched} or {@code max-output-rows}. */
  public String check() {
    return check;
  }

  /** Returns the source as the message names it; empty for a rule about the result. */
  public String source() {
    return source;
  }
}
