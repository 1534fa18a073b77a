package dev.tagjoin.internal.connector.csv;

import dev.tagjoin.internal.connector.Format;
import dev.tagjoin.internal.connector.FormatProvider;
import dev.tagjoin.option.FileFormat;
import java.util.List;

/** Registers {@link CsvFormat}. */
public final class CsvProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.CSV;
  }

  @Override
  public List<String> suffixes() {
    return List.of("csv", "tsv");
  }

  @Override
  public Format load() {
    return new CsvFormat();
  }
}
