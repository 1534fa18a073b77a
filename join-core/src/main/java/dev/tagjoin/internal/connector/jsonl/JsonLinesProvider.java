package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.FormatProvider;
import dev.tagjoin.option.FileFormat;

/** Registers {@link JsonLinesFormat}. */
public final class JsonLinesProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.JSONL;
  }

  @Override
  public Format load() {
    return new JsonLinesFormat();
  }
}
