package dev.tagjoin.internal.connector;

import dev.tagjoin.option.FileFormat;
import java.util.List;

/**
 * How a format is found: each package names one in {@code META-INF/services}. It must load without
 * the format's library, which a program needs only if it uses that format.
 */
public interface FormatProvider {
  FileFormat name();

  /** What ends the names of its files, in lower case and without the dot. */
  List<String> suffixes();

  /** Whether a file without such a suffix is one, by its first eight and last four bytes. */
  default boolean recognizes(String head, String tail) {
    return false;
  }

  /** The libraries that it needs, as a message names them. */
  default String libraries() {
    return "nothing";
  }

  /** Throws a {@link LinkageError} if one of them is missing. */
  Format load();
}
