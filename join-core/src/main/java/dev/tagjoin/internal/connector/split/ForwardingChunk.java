package dev.tagjoin.internal.connector.split;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A chunk that adds something to another, and has that one's size and place. */
public interface ForwardingChunk extends Chunk {
  Chunk range();

  @Override
  default long size() {
    return range().size();
  }

  @Override
  default String file() {
    return range().file();
  }

  @Override
  default String describe(long position, Configuration conf) {
    return range().describe(position, conf);
  }

  @Override
  default List<String> hosts(Configuration conf) throws IOException {
    return range().hosts(conf);
  }
}
