package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;

/** Reads one column of a row group, some rows at a time. */
interface ColumnReader {
  /** Starts on the rows of a group from {@code from} up to {@code to}, counted from 0. */
  void open(RowGroup group, long from, long to) throws IOException;

  /** How many rows the next {@link #read} can give; at least one. Some must be left. */
  int ready() throws IOException;

  /** The next rows, until the next call of any method. */
  Vector read(int count) throws IOException;
}
