package dev.tagjoin.option;

/** How a table's files are stored. */
public enum FileFormat {
  /** Delimited text. */
  CSV,
  /** One JSON object a line, whose top-level fields are the columns. */
  JSONL,
  /** Parquet. Needs {@code dev.tagjoin:join-parquet}. */
  PARQUET,
  /** ORC. Needs {@code dev.tagjoin:join-orc}. */
  ORC,
  /** Avro container files. Needs {@code dev.tagjoin:join-avro}. */
  AVRO
}
