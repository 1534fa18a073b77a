package dev.tagjoin.internal.step;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.Vocabulary;
import java.io.Serializable;

/**
 * The limits on a join's data; {@link #NO_LIMIT} turns one off.
 *
 * @param maxBadRows 0 fails on the first bad row
 * @param manyToManyPlanned whether keys that repeat on several sides are expected
 */
public record Checks(
    Operation operation,
    long maxBadRows,
    long maxUnmatched,
    long maxOutputRows,
    boolean manyToManyPlanned,
    Vocabulary vocabulary)
    implements Serializable {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  // The rules' names, as errors and reports give them.
  public static final String UNIQUE = "unique";
  public static final String MAX_UNMATCHED = "max-unmatched";
  public static final String MAX_OUTPUT_ROWS = "max-output-rows";
  public static final String MAX_BAD_ROWS = "max-bad-rows";

  /** Puts the caller's words in the place of the settings that a text mentions. */
  public String spell(String text) {
    return Setting.spell(text, vocabulary::spell);
  }

  /** What to tell the user about the bad row that ended the join. */
  public String badRowAdvice() {
    return maxBadRows == 0
        ? "Mend the row, or go on without such rows with "
            + Setting.SKIP_BAD_ROWS
            + " and keep them with "
            + Setting.REJECTS.to("FOLDER")
            + "."
        : "There are more bad rows than " + Setting.MAX_BAD_ROWS.to(maxBadRows) + " allows.";
  }

  /** The same for a row that may be sound, since it was the user's function that failed. */
  public String badRowAdvice(BadRow bad) {
    return maxBadRows == 0 && bad.isOfUsersCode()
        ? "Its stack trace is in the cause. If the function is right to refuse such rows, go on without them with "
            + Setting.SKIP_BAD_ROWS
            + "."
        : badRowAdvice();
  }

  /**
   * Whether this error is the end of a limit on skipped rows, and not a row that may not be
   * skipped.
   */
  public boolean isPastLimit(BadRowException bad) {
    return maxBadRows > 0 && bad.getMessage(vocabulary).endsWith(spell(badRowAdvice()));
  }

  public CheckFailedException tooMuchOutput(String culprit) {
    return new CheckFailedException(
        "The result has more rows than "
            + Setting.MAX_OUTPUT_ROWS.to(maxOutputRows)
            + " allows."
            + culprit
            + "\nLook for repeated keys with "
            + Setting.UNIQUE
            + ", or raise the limit.",
        MAX_OUTPUT_ROWS,
        "");
  }
}
