package dev.tagjoin.source;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** Uses a Writable's own serialization. */
final class WritableCodec<T extends Writable> implements Codec<T> {
  private static final long serialVersionUID = 1;

  private final Class<T> type;

  WritableCodec(Class<T> type) {
    this.type = type;
  }

  @Override
  public void write(T record, DataOutput out) throws IOException {
    if (record.getClass() != type) {
      throw new IOException(
          "expected a " + type.getName() + " but found a " + record.getClass().getName());
    }
    record.write(out);
  }

  @Override
  public T read(DataInput in) throws IOException {
    T record =
        type == NullWritable.class
            ? type.cast(NullWritable.get())
            : ReflectionUtils.newInstance(type, null);
    record.readFields(in);
    return record;
  }
}
