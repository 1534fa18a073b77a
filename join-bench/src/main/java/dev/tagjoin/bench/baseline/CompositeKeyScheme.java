package dev.tagjoin.bench.baseline;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.Partitioner;

/** The flagged record under an (id, isPrimary) key, compared as objects. */
final class CompositeKeyScheme extends FlaggedRecordScheme<CompositeKeyScheme.Key> {
  private final Key key = new Key();

  @Override
  public Key key(Text joinKey, boolean primary) {
    key.id = joinKey;
    key.primary = primary;
    return key;
  }

  @Override
  public Optional<KeyOrdering> ordering() {
    return Optional.of(new KeyOrdering(IdPartitioner.class, IdComparator.class));
  }

  /** It has no raw comparator, so Hadoop deserializes both keys for each comparison. */
  static final class Key implements WritableComparable<Key> {
    private Text id = new Text();
    private boolean primary;

    @Override
    public void write(DataOutput out) throws IOException {
      id.write(out);
      out.writeBoolean(primary);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      id.readFields(in);
      primary = in.readBoolean();
    }

    @Override
    public int compareTo(Key other) {
      int byId = id.compareTo(other.id);
      return byId != 0 ? byId : Boolean.compare(other.primary, primary);
    }
  }

  static final class IdPartitioner extends Partitioner<Key, Writable> {
    @Override
    public int getPartition(Key key, Writable value, int partitions) {
      return Math.floorMod(key.id.hashCode(), partitions);
    }
  }

  static final class IdComparator implements RawComparator<Key> {
    private final DataInputBuffer in = new DataInputBuffer();
    private final Key first = new Key();
    private final Key second = new Key();

    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return compare(read(first, a, aStart, aLength), read(second, b, bStart, bLength));
    }

    @Override
    public int compare(Key a, Key b) {
      return a.id.compareTo(b.id);
    }

    private Key read(Key key, byte[] bytes, int start, int length) {
      try {
        in.reset(bytes, start, length);
        key.readFields(in);
        return key;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
