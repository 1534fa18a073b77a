package dev.tagjoin.internal.step;

import dev.tagjoin.internal.message.Setting;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A demand that no key of a source repeats.
 *
 * @param advice ends the error that names a repeated key; null if the demand is only a guess
 */
public record Uniqueness(@Nullable String advice) implements Serializable {
  /** The user has asked for the check. */
  public static final Uniqueness ASKED =
      new Uniqueness(
          ", whose keys must be unique ("
              + Setting.UNIQUE
              + ").\nRemove the repeated rows, add a column to the key, or expect many.");

  /** The plan guesses that no key with partners repeats, and one that does starts the run again. */
  public static final Uniqueness GUESSED = new Uniqueness(null);

  public boolean isGuess() {
    return advice == null;
  }
}
