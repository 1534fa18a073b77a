package dev.tagjoin.key;

import dev.tagjoin.internal.bytes.Words;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * Chooses a reducer by the key's bytes and ignores the tag, on either Hadoop API.
 *
 * @param <V> the map output value
 */
public final class KeyPartitioner<V> extends Partitioner<TaggedKey, V>
    implements org.apache.hadoop.mapred.Partitioner<TaggedKey, V> {
  /** Creates the partitioner; Hadoop calls this. */
  public KeyPartitioner() {}

  @Override
  public int getPartition(TaggedKey key, V value, int partitions) {
    return Words.place(key.keyHash(), partitions);
  }

  @Override
  public void configure(JobConf job) {}
}
