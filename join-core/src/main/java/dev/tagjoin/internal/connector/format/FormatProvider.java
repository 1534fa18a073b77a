package dev.tagjoin.internal.connector.format;

import dev.tagjoin.option.FileFormat;

/**
 * The service by which a format is found. It loads without the format's library, so that a join
 * loads only the libraries of the formats that it meets.
 */
public interface FormatProvider {
  FileFormat name();

  /** Returns the format, or throws a {@link LinkageError} if its library is missing. */
  Format load();
}
