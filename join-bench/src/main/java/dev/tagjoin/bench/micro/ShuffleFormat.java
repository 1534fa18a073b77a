package dev.tagjoin.bench.micro;

import dev.tagjoin.bench.baseline.Baseline;
import dev.tagjoin.bench.run.Runner;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;

/** What a mapper and a reducer do to rows on either side of the shuffle. */
interface ShuffleFormat {
  static ShuffleFormat of(Runner scheme) {
    return switch (scheme) {
      case SORTED -> new SortedFormat();
      case PACKED -> new PackedFormat();
      default -> new RecordFormat<>(Baseline.valueOf(scheme.name()).newScheme());
    };
  }

  /** Tags and serializes the rows. */
  void write(List<SampleRow> rows, DataOutput out) throws IOException, InterruptedException;

  /** Reads all rows back, and returns the summed length of the primary ones. */
  int read(DataInputBuffer in) throws IOException;

  /** Returns the shuffle key under which a row travels. */
  Writable keyOf(SampleRow row);

  RawComparator<?> sortComparator();
}
