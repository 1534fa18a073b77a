package dev.tagjoin.internal.exchange.shuffle;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Varints;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** The shuffle's value: a row or a block of rows. */
public final class Payload implements Writable {
  private final ByteBuilder received = new ByteBuilder();
  private final Slice content = new Slice();

  public Payload set(byte[] bytes, int offset, int length) {
    content.set(bytes, offset, length);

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
}
