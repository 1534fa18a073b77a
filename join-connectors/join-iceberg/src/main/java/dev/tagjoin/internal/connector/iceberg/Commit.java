package dev.tagjoin.internal.connector.iceberg;

import java.util.stream.Stream;

/** One snapshot that a run adds to a table. */
interface Commit {
  /** Returns the files that it brings into the table. */
  Stream<org.apache.iceberg.ContentFile<?>> files();

  void apply(org.apache.iceberg.Table table);
}
