package dev.tagjoin.internal.connector.feed;

import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.scan.StoredPart;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.type.SchemaPairing;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** A part of Debezium's feed, with a row for each change of a key. */
record EventPart(StoredPart events, EventLayout layout, TableSchema schema) implements StoredPart {
  @Override
  public List<Chunk> chunks(long chunkSize) {
    return events.chunks(chunkSize);
  }

  @Override
  public List<Chunk> windows(long windowSize) {
    return events.windows(windowSize);
  }

  @Override
  public BatchReader read(Chunk chunk, Scan scan, Configuration conf) throws IOException {
    return new EventReader(
        new Events(events, chunk, layout.filters(), scan.memory(), conf), layout, scan.columns());
  }

  @Override
  public long readMemory(List<Integer> columns) {
    return events.readMemory(SchemaPairing.byPlace(events.schema().size())) + 4L * Batch.FULL_BYTES;
  }

  @Override
  public Optional<String> shown() {
    return events.shown();
  }
}
