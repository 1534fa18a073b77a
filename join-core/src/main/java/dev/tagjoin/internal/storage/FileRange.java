package dev.tagjoin.internal.storage;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.message.Display;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The blocks of a binary file that belong to a range of offsets. Its rows are numbered from 1. */
public record FileRange(InputFile input, long start, long end) implements Chunk {
  /** Cuts a file into equal ranges of at most this size. */
  public static List<Chunk> cut(InputFile input, long size) {
    long count = Math.max(1, (input.size() - 1) / size + 1);
    long step = (input.size() + count - 1) / count;
    List<Chunk> ranges = new ArrayList<>();
    for (long start = 0; start < input.size(); start += step) {
      ranges.add(new FileRange(input, start, Math.min(input.size(), start + step)));
    }
    return ranges;
  }

  @Override
  public long size() {
    return end - start;
  }

  @Override
  public String file() {
    return Display.path(input.path());
  }

  @Override
  public String describe(long position, Configuration conf) {
    return position == 0
        ? "as a whole"
        : "record " + position + (start == 0 ? "" : " of the split at byte " + start);
  }

  @Override
  public @Nullable Chunk extendedBy(Chunk next) {
    return next instanceof FileRange more && more.start == end && more.input.equals(input)
        ? new FileRange(input, start, more.end)
        : null;
  }

  @Override
  public List<String> hosts(Configuration conf) throws IOException {
    return Storage.hostsOf(input.path(), start + size() / 2, conf);
  }
}
