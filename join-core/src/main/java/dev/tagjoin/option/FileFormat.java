package dev.tagjoin.option;

/** How a table's files are stored. */
public enum FileFormat {
  /** Delimited text. */
  CSV,
  /** One JSON object a line, whose top-level fields are the columns. */
  JSONL,
  /** Parquet. Needs {@code org.apache.parquet:parquet-hadoop}. */
  PARQUET,
  /** ORC. Needs {@code org.apache.orc:orc-core} with the classifier {@code nohive}. */
  ORC,
  /** Avro container files. Needs {@code org.apache.avro:avro}, which Hadoop brings. */
  AVRO
}
