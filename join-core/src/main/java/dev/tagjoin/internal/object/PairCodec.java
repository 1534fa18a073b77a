package dev.tagjoin.internal.object;

import dev.tagjoin.source.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;

/** Ships a key and a value together. */
public record PairCodec<K, V>(Codec<K> keys, Codec<V> values) implements Codec<Map.Entry<K, V>> {
  @Override
  public void write(Map.Entry<K, V> pair, DataOutput out) throws IOException {
    keys.write(pair.getKey(), out);
    values.write(pair.getValue(), out);
  }

  @Override
  public Map.Entry<K, V> read(DataInput in) throws IOException {
    return Map.entry(keys.read(in), values.read(in));
  }
}
