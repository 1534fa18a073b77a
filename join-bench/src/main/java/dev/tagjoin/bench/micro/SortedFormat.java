package dev.tagjoin.bench.micro;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.internal.exchange.sorted.RoughSorter;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.key.TaggedKey;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.MapContextImpl;

/** The {@code sorted} strategy's records: one for each row, sorted by the mapper. */
final class SortedFormat extends TaggedKeyFormat {
  private static final int SORT_BUFFER = 1 << 22;
  private static final int REDUCERS = 2;

  private final Output output = new Output();
  private final RoughSorter sorter =
      new RoughSorter(new Sizes(REDUCERS, REDUCERS, 0, 0, SORT_BUFFER, SORT_BUFFER, 0), output);
  private final Slice rowKey = new Slice();
  private final Slice rowText = new Slice();
  private final Slice noSortPart = new Slice();

  /** Stands where the mapper's context does. */
  private static final class Output extends MapContextImpl<Void, Void, TaggedKey, Payload> {
    DataOutput target = new DataOutputBuffer();

    Output() {
      super(new Configuration(false), new TaskAttemptID(), null, null, null, null, null);
    }

    @Override
    public void write(TaggedKey key, Payload value) throws IOException {
      key.write(target);
      value.write(target);
    }
  }

  @Override
  public void write(List<SampleRow> rows, DataOutput out) throws IOException, InterruptedException {
    output.target = out;
    for (SampleRow row : rows) {
      rowKey.set(row.key().getBytes(), 0, row.key().getLength());
      rowText.set(row.text().getBytes(), 0, row.text().getLength());
      sorter.add(rowKey, tagOf(row), noSortPart, rowText, Words.place(rowKey.hash(), REDUCERS));
    }
    sorter.flush();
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
