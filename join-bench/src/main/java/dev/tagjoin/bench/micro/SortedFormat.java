package dev.tagjoin.bench.micro;

import dev.tagjoin.internal.base.bytes.Slice;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Writable;

/** The {@code sorted} strategy's records: one for each row. */
final class SortedFormat extends TaggedKeyFormat {
  @Override
  public void write(List<SampleRow> rows, DataOutput out) throws IOException {
    for (SampleRow row : rows) {
      keyOf(row).write(out);
      payload.set(row.text().getBytes(), 0, row.text().getLength(), 0).write(out);
    }
  }

  @Override
  int rowBytes(Slice content) {
    return content.length;
  }

  @Override
  public Writable keyOf(SampleRow row) {
    return key.set(row.key().getBytes(), 0, row.key().getLength(), tagOf(row));
  }
}
