package dev.tagjoin.internal.connector.parquet;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.Format;
import dev.tagjoin.internal.connector.FormatProvider;
import dev.tagjoin.internal.connector.Formats;
import dev.tagjoin.option.FileFormat;
import java.util.List;

/** Registers {@link ParquetFormat}. */
public final class ParquetProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.PARQUET;
  }

  @Override
  public List<String> suffixes() {
    return List.of("parquet", "parq");
  }

  @Override
  public boolean recognizes(String head, String tail) {
    return Formats.hasMagic("PAR1", head, tail);
  }

  @Override
  public String libraries() {
    return "org.apache.parquet:parquet-hadoop";
  }

  @Override
  public Format load() {
    requireNonNull(org.apache.parquet.format.Encoding.class);
    return new ParquetFormat();
  }
}
