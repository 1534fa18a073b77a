package dev.tagjoin.internal.connector.orc;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.Format;
import dev.tagjoin.internal.connector.FormatProvider;
import dev.tagjoin.internal.connector.Formats;
import dev.tagjoin.option.FileFormat;
import java.util.List;

/** Registers {@link OrcFormat}. */
public final class OrcProvider implements FormatProvider {
  @Override
  public FileFormat name() {
    return FileFormat.ORC;
  }

  @Override
  public List<String> suffixes() {
    return List.of("orc");
  }

  @Override
  public boolean recognizes(String head, String tail) {
    return Formats.hasMagic("ORC", head, tail);
  }

  @Override
  public String libraries() {
    return "org.apache.orc:orc-core and orc-format, both with the classifier nohive";
  }

  @Override
  public Format load() {
    requireNonNull(org.apache.orc.OrcFile.class);
    return new OrcFormat();
  }
}
