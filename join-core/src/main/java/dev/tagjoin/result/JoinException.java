package dev.tagjoin.result;

import dev.tagjoin.internal.message.Setting;
import org.jspecify.annotations.Nullable;

/** A join did not finish, and published nothing. Subclasses name the kinds of user error. */
public class JoinException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message before its settings are spelled. */
  private final String wording;

  /** Creates the exception. */
  public JoinException(String message, @Nullable Throwable cause) {
    super(message == null ? null : Setting.spell(message), cause);
    wording = String.valueOf(message);
  }

  /** Returns the message with other words for the settings that it names. */
  public String getMessage(Vocabulary vocabulary) {
    return Setting.spell(wording, vocabulary::spell);
  }
}
