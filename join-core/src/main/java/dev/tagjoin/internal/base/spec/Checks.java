package dev.tagjoin.internal.base.spec;

import dev.tagjoin.result.CheckFailedException;
import java.io.Serializable;

/**
 * The limits on a join's data; {@link #NO_LIMIT} turns one off.
 *
 * @param maxBadRows 0 fails on the first bad row
 * @param manyToManyPlanned whether keys that repeat on several sides are expected
 */
public record Checks(
    long maxBadRows, long maxUnmatched, long maxOutputRows, boolean manyToManyPlanned)
    implements Serializable {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  /** What to tell the user about the bad row that ended the join. */
  public String badRowAdvice() {
    return maxBadRows == 0
        ? "Mend the row, or go on without such rows with --bad-rows skip and keep them with --rejects FOLDER."
        : "There are more bad rows than --max-bad-rows " + maxBadRows + " allows.";
  }

  public CheckFailedException tooMuchOutput(String culprit) {
    return new CheckFailedException(
        "The result has more rows than --max-output-rows "
            + maxOutputRows
            + " allows."
            + culprit
            + "\nLook for repeated keys with --expect, or raise the limit.");
  }
}
