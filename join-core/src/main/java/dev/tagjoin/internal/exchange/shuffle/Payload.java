package dev.tagjoin.internal.exchange.shuffle;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Varints;
import dev.tagjoin.key.TaggedKey;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * The shuffle's value: a row or a block of rows, and the reducer it goes to, which is not stored.
 */
public final class Payload implements Writable {
  private final ByteBuilder received = new ByteBuilder();
  private final Slice content = new Slice();
  private int reducer;

  public Payload set(byte[] bytes, int offset, int length, int toReducer) {
    content.set(bytes, offset, length);
    reducer = toReducer;
    return this;
  }

  public Slice content() {
    return content;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    Varints.write(out, content.length);
    out.write(content.bytes, content.offset, content.length);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    received.clear();
    received.readFrom(in, Varints.read(in));
    received.viewIn(content);
  }

  /** Follows the mapper's choice, which knows about spread keys. */
  public static final class Addressed extends Partitioner<TaggedKey, Payload> {
    @Override
    public int getPartition(TaggedKey key, Payload value, int partitions) {
      return value.reducer;
    }
  }
}
