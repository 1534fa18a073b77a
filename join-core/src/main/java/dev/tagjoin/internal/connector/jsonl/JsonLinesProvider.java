package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.connector.Format;
import dev.tagjoin.internal.connector.FormatProvider;
import dev.tagjoin.option.FileFormat;
import java.util.List;

/** Registers {@link JsonLinesFormat}. */
public final class JsonLinesProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.JSONL;
  }

  @Override
  public List<String> suffixes() {
    return List.of("jsonl", "ndjson", "json");
  }

  @Override
  public Format load() {
    return new JsonLinesFormat();
  }
}
