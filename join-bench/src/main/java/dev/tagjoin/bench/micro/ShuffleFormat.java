package dev.tagjoin.bench.micro;

import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;

/** What a mapper and a reducer do to rows on either side of the shuffle. */
interface ShuffleFormat {
  /** Tags and serializes the rows. */
  void write(List<SampleRow> rows, DataOutput out) throws IOException;

  /** Reads all rows back, and returns the summed length of the primary ones. */
  int read(DataInputBuffer in) throws IOException;

  /** Returns the shuffle key under which a row travels. */
  Writable keyOf(SampleRow row);

  RawComparator<?> sortComparator();
}
