package dev.tagjoin.source;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.value.ValueBytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Writes a Java record's components. */
record JavaRecordCodec<T extends Record>(Class<T> type) implements Codec<T> {
  @Override
  public void write(T record, DataOutput out) throws IOException {
    ValueBytes.write(record, type, out);
  }

  @Override
  public T read(DataInput in) throws IOException {
    return type.cast(requireNonNull(ValueBytes.read(type, in)));
  }
}
