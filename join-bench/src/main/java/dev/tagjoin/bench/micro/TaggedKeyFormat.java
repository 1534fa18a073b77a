package dev.tagjoin.bench.micro;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.key.SortComparator;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.util.ReflectionUtils;

/** What tagjoin's two shuffles share: a {@link TaggedKey} and a value of bytes. */
abstract class TaggedKeyFormat implements ShuffleFormat {
  static final int PRIMARY_TAG = 0;

  final TaggedKey key = new TaggedKey();
  final Payload payload = new Payload();

  static int tagOf(SampleRow row) {
    return row.primary() ? PRIMARY_TAG : 1;
  }

  /** Returns the summed length of the rows in a shuffle value. */
  abstract int rowBytes(Slice content);

  @Override
  public int read(DataInputBuffer in) throws IOException {
    int primaryBytes = 0;
    while (in.getPosition() < in.getLength()) {
      key.readFields(in);
      payload.readFields(in);
      int length = rowBytes(payload.content());
      primaryBytes += key.tag() == PRIMARY_TAG ? length : 0;
    }
    return primaryBytes;
  }

  @Override
  public RawComparator<?> sortComparator() {
    return ReflectionUtils.newInstance(SortComparator.class, new Configuration(false));
  }
}
