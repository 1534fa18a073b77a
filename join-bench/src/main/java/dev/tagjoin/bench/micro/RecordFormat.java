package dev.tagjoin.bench.micro;

import dev.tagjoin.bench.baseline.TaggingScheme;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.util.ReflectionUtils;

/** One shuffle record for each row. */
final class RecordFormat<K extends WritableComparable<?>, V extends Writable>
    implements ShuffleFormat {
  private final TaggingScheme<K, V> scheme;
  private final K key;
  private final V value;

  @SuppressWarnings("unchecked") // An object's class makes objects of its type.
  RecordFormat(TaggingScheme<K, V> scheme) {
    this.scheme = scheme;
    // As in a reducer: new objects that know the configuration, which slows GenericWritable.
    Configuration conf = new Configuration();
    key = (K) ReflectionUtils.newInstance(scheme.key(new Text(), true).getClass(), conf);
    value = (V) ReflectionUtils.newInstance(scheme.value(new Text(), true).getClass(), conf);
  }

  @Override
  public void write(List<SampleRow> rows, DataOutput out) throws IOException {
    for (SampleRow row : rows) {
      keyOf(row).write(out);
      scheme.value(row.text(), row.primary()).write(out);
    }
  }

  @Override
  public int read(DataInputBuffer in) throws IOException {
    int primaryBytes = 0;
    while (in.getPosition() < in.getLength()) {
      key.readFields(in);
      value.readFields(in);
      int length = scheme.row(value).getLength();
      primaryBytes += scheme.isPrimary(key, value) ? length : 0;
    }
    return primaryBytes;
  }

  @Override
  public Writable keyOf(SampleRow row) {
    return scheme.key(row.key(), row.primary());
  }

  @Override
  public RawComparator<?> sortComparator() {
    return WritableComparator.get(key.getClass().asSubclass(WritableComparable.class));
  }
}
