package dev.tagjoin.internal.context;

import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import org.apache.hadoop.conf.Configuration;

/**
 * A row shows that a guess was wrong, which was made to save a pass or a shuffle. The client then
 * drops all that it has done, and starts again without guesses.
 */
public final class WrongGuess extends JoinException {
  private static final long serialVersionUID = 1;
  private static final String ALLOWED = "tagjoin.guess.allowed";

  /** What may be guessed. */
  public enum Kind {
    /** The columns of a JSON table are those of a sample. */
    COLUMNS,
    /** No key of a diff repeats. */
    SINGLE_KEYS;

    private String setting() {
      return "tagjoin.guess." + name();
    }
  }

  public WrongGuess(String reason) {
    super(reason, null);
  }

  /** Only a client that can start again allows it. */
  public static void allow(Configuration conf) {
    conf.setBoolean(ALLOWED, true);
  }

  /** Whether the caller may guess. It must not ask unless it then does so. */
  public static boolean risk(Kind kind, Configuration conf) {
    boolean allowed = conf.getBoolean(ALLOWED, false);
    conf.setBoolean(kind.setting(), allowed);
    return allowed;
  }

  /**
   * Hears that every row has borne out the guesses, so that no later failure starts the run again.
   */
  public static void confirm(Configuration conf) {
    for (Kind kind : Kind.values()) {
      conf.unset(kind.setting());
    }
  }

  /** Whether a run without this run's guesses might not fail in this way. */
  public static boolean couldExplain(JoinException failure, Configuration conf) {
    if (failure instanceof CheckFailedException failed) {
      return failed.check().equals(Checks.MAX_OUTPUT_ROWS)
          && conf.getBoolean(Kind.SINGLE_KEYS.setting(), false);
    }
    return failure instanceof WrongGuess
        || ((failure instanceof InvalidJoinException || failure instanceof BadRowException)
            && conf.getBoolean(Kind.COLUMNS.setting(), false));
  }
}
