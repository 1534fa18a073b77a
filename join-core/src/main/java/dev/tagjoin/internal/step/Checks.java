package dev.tagjoin.internal.step;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.Vocabulary;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/**
 * The limits on a join's data; {@link #NO_LIMIT} turns one off.
 *
 * @param maxBadRows 0 fails on the first bad row
 * @param manyToManyPlanned whether keys that repeat on several sides are expected
 */
public record Checks(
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

  /** Returns the error for the bad row that ends the run. */
  public BadRowException toError(BadRow bad, String source, Configuration conf) {
    if (maxBadRows > 0 && bad.content() != null) {
      return new TooManyBadRows(
          bad,
          source,
          "There are more bad rows than " + Setting.MAX_BAD_ROWS.to(maxBadRows) + " allows.",
          conf);
    }
    return bad.toError(
        source,
        bad.isOfUsersCode()
            ? "Its stack trace is in the cause. If the function is right to refuse such rows, go on without them with "
                + Setting.SKIP_BAD_ROWS
                + "."
            : Message.of(
                "Mend the row, or go on without such rows with %s and keep them with %s.",
                Setting.SKIP_BAD_ROWS, Setting.REJECTS.to("FOLDER")),
        conf);
  }

  public CheckFailedException tooMuchOutput(String culprit) {
    return new CheckFailedException(
        Message.of(
            "The result has more rows than %s allows.%s\n"
                + "Look for repeated keys with %s, or raise the limit.",
            Setting.MAX_OUTPUT_ROWS.to(maxOutputRows), culprit, Setting.UNIQUE),
        MAX_OUTPUT_ROWS,
        "");
  }
}
