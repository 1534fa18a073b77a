package dev.tagjoin.internal.connector.csv;

import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.FormatProvider;
import dev.tagjoin.option.FileFormat;

/** Registers {@link CsvFormat}. */
public final class CsvProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.CSV;
  }

  @Override
  public Format load() {
    return new CsvFormat();
  }
}
