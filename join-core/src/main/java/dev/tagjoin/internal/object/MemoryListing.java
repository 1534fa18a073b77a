package dev.tagjoin.internal.object;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Records from the client's memory, which travel to the tasks inside their splits. */
public record MemoryListing(List<byte[]> records) implements Listing {
  /** Some neighbouring records, of which the first has the number {@code first}. */
  record Run(List<byte[]> records, long first) implements Chunk {
    @Override
    public long size() {
      return sizeOf(records);
    }

    @Override
    public String file() {
      return "in memory";
    }

    @Override
    public String describe(long position, Configuration conf) {
      return "record " + position;
    }

    @Override
    public List<String> hosts(Configuration conf) {
      return List.of();
    }
  }

  private static long sizeOf(List<byte[]> records) {
    return records.stream().mapToLong(record -> record.length).sum();
  }

  @Override
  public List<Path> paths() {
    return List.of();
  }

  @Override
  public long size() {
    return sizeOf(records);
  }

  @Override
  public List<Chunk> chunks(long chunkSize) {
    List<Chunk> chunks = new ArrayList<>();
    for (int from = 0, to = 0; from < records.size(); from = to) {
      for (long size = 0; to < records.size() && size < chunkSize; to++) {
        size += records.get(to).length;
      }
      chunks.add(new Run(List.copyOf(records.subList(from, to)), from + 1L));
    }
    return chunks;
  }

  @Override
  public List<Chunk> windows(int count) {
    return chunks(size() / count + 1);
  }
}
