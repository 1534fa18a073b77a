package dev.tagjoin.internal.connector.avro;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.Format;
import dev.tagjoin.internal.connector.FormatProvider;
import dev.tagjoin.option.FileFormat;
import java.util.List;

/** Registers {@link AvroFormat}. */
public final class AvroProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.AVRO;
  }

  @Override
  public List<String> suffixes() {
    return List.of("avro");
  }

  @Override
  public boolean recognizes(String head, String tail) {
    return head.startsWith("Obj\1");
  }

  @Override
  public String libraries() {
    return "org.apache.avro:avro 1.11 or later";
  }

  @Override
  public Format load() {
    requireNonNull(org.apache.avro.LogicalTypes.class);
    return new AvroFormat();
  }
}
