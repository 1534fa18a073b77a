package dev.tagjoin.result;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Spells the settings that messages name. By default they are this library's methods; a program
 * with options of its own can put those in their place. It is shipped to the tasks.
 */
@FunctionalInterface
public interface Vocabulary extends Serializable {
  /**
   * Returns the words for a setting, or null to keep the library's.
   *
   * @param setting its name in lower case with hyphens, such as {@code skip-rows}; it is the
   *     command line's option where there is one, and later releases may add names
   * @param side {@code left} or {@code right} if it is meant for that input alone; otherwise empty
   * @param value what to set it to; may be empty
   */
  @Nullable String spell(String setting, String side, String value);
}
