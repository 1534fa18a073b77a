package dev.tagjoin.internal.connector.sign;

import com.google.common.collect.ImmutableList;
import dev.tagjoin.option.FileFormat;
import java.util.List;

/**
 * How the files of a format are recognized.
 *
 * @param artifact the artifact that reads and writes them
 * @param magic what such a file starts with; empty for text
 * @param suffixes what ends their names, in lower case and without the dot
 */
public record FormatSign(FileFormat format, String artifact, String magic, List<String> suffixes) {
  public static final ImmutableList<FormatSign> ALL =
      ImmutableList.of(
          new FormatSign(FileFormat.CSV, "dev.tagjoin:join-core", "", List.of("csv", "tsv")),
          new FormatSign(
              FileFormat.JSONL, "dev.tagjoin:join-core", "", List.of("jsonl", "ndjson", "json")),
          new FormatSign(
              FileFormat.PARQUET, "dev.tagjoin:join-parquet", "PAR1", List.of("parquet", "parq")),
          new FormatSign(FileFormat.ORC, "dev.tagjoin:join-orc", "ORC", List.of("orc")),
          new FormatSign(FileFormat.AVRO, "dev.tagjoin:join-avro", "Obj\1", List.of("avro")));

  public static FormatSign of(FileFormat format) {
    return ALL.stream().filter(sign -> sign.format == format).findFirst().orElseThrow();
  }

  /**
   * Returns whether a file's first eight and last four bytes show this format. A header may start
   * with the same letters, so the file must also end with them, or be no text.
   */
  public boolean matches(String head, String tail) {
    return !magic.isEmpty()
        && head.startsWith(magic)
        && (tail.startsWith(magic) || head.matches("(?s).*[\\x00-\\x08\\x15].*"));
  }
}
