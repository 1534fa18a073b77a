package dev.tagjoin.source;

import dev.tagjoin.key.KeyWriter;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Runs other extractors one after another. */
final class CompositeExtractor<T> implements KeyExtractor<T> {
  private static final long serialVersionUID = 1;

  private final List<KeyExtractor<? super T>> parts;
  private final boolean reversed;

  CompositeExtractor(List<KeyExtractor<? super T>> parts, boolean reversed) {
    this.parts = parts;
    this.reversed = reversed;
  }

  @Override
  public void configure(Configuration conf) {
    parts.forEach(part -> part.configure(conf));
  }

  @Override
  public void extract(T record, KeyWriter key) throws Exception {
    turn(key);
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).extract(record, key);
    }
    turn(key);
  }

  private void turn(KeyWriter key) {
    if (reversed) {
      key.reverseOrder();
    }
  }
}
