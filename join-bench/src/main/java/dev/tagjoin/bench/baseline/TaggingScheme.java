package dev.tagjoin.bench.baseline;

import java.util.Optional;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * How a job marks the source of a shuffled row. An instance serves one task and reuses the keys and
 * values that it returns. The primary source is the right one.
 */
public interface TaggingScheme<K extends WritableComparable<?>, V extends Writable> {
  K key(Text joinKey, boolean primary);

  V value(Text row, boolean primary);

  boolean isPrimary(K key, V value);

  Text row(V value);

  /** Returns how keys are grouped, if they carry a tag that puts primary rows first. */
  default Optional<KeyOrdering> ordering() {
    return Optional.empty();
  }

  /** The classes that send a key's rows to one reduce call whatever their tags. */
  record KeyOrdering(
      Class<? extends Partitioner<?, ?>> partitioner, Class<? extends RawComparator<?>> grouping) {}
}
