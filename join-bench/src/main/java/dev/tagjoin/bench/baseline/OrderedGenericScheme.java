package dev.tagjoin.bench.baseline;

import java.util.Optional;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * The generic value, and a last key byte that orders the sources. The byte is below every printable
 * one, so Text's own raw comparator keeps a key's rows together.
 */
final class OrderedGenericScheme extends GenericScheme {
  private static final byte[] TAGS = {0, 1};

  private final Text key = new Text();

  @Override
  public Text key(Text joinKey, boolean primary) {
    key.set(joinKey);
    key.append(TAGS, primary ? 0 : 1, 1);
    return key;
  }

  @Override
  public Optional<KeyOrdering> ordering() {
    return Optional.of(new KeyOrdering(UntaggedPartitioner.class, UntaggedComparator.class));
  }

  static final class UntaggedPartitioner extends Partitioner<Text, Writable> {
    @Override
    public int getPartition(Text key, Writable value, int partitions) {
      return Math.floorMod(
          WritableComparator.hashBytes(key.getBytes(), key.getLength() - 1), partitions);
    }
  }

  static final class UntaggedComparator implements RawComparator<Text> {
    private final Text.Comparator texts = new Text.Comparator();

    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return texts.compare(a, aStart, aLength - 1, b, bStart, bLength - 1);
    }

    @Override
    public int compare(Text a, Text b) {
      return WritableComparator.compareBytes(
          a.getBytes(), 0, a.getLength() - 1, b.getBytes(), 0, b.getLength() - 1);
    }
  }
}
