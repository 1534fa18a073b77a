package dev.tagjoin.internal.connector.orc;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.FormatProvider;
import dev.tagjoin.option.FileFormat;

/** Registers {@link OrcFormat}. */
public final class OrcProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.ORC;
  }

  @Override
  public Format load() {
    requireNonNull(org.apache.orc.OrcFile.class);
    return new OrcFormat();
  }
}
