package dev.tagjoin.internal.base.rows;

import dev.tagjoin.internal.base.wording.Display;
import java.io.IOException;

/**
 * A value that the output's format cannot hold. It is bad data, though no input row is at fault.
 */
public final class UnfitValue extends IOException {
  private static final long serialVersionUID = 1;

  public UnfitValue(String column, String reason) {
    super("The column " + Display.quoted(column) + " cannot be written: " + reason);
  }
}
