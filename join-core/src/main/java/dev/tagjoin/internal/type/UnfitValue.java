package dev.tagjoin.internal.type;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.result.BadRowException;
import java.io.IOException;

/**
 * A value that the output's format cannot hold. It is bad data, though no input row is at fault.
 */
public final class UnfitValue extends IOException {
  private static final long serialVersionUID = 1;

  public UnfitValue(String column, String reason) {
    super("The column " + Display.quoted(column) + " cannot be written: " + reason);
  }

  /** Returns the error for the user. */
  public BadRowException toError() {
    return new BadRowException(String.valueOf(getMessage()), "the result", "", 0, null);
  }
}
