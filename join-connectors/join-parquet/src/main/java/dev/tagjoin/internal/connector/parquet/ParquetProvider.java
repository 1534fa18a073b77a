package dev.tagjoin.internal.connector.parquet;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.FormatProvider;
import dev.tagjoin.option.FileFormat;

/** Registers {@link ParquetFormat}. */
public final class ParquetProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.PARQUET;
  }

  @Override
  public Format load() {
    requireNonNull(org.apache.parquet.format.Encoding.class);
    return new ParquetFormat();
  }
}
