package dev.tagjoin.internal.connector.avro;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.FormatProvider;
import dev.tagjoin.option.FileFormat;

/** Registers {@link AvroFormat}. */
public final class AvroProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.AVRO;
  }

  @Override
  public Format load() {
    requireNonNull(org.apache.avro.LogicalTypes.class);
    return new AvroFormat();
  }
}
