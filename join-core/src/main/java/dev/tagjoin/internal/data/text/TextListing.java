package dev.tagjoin.internal.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.rows.Listing;
import dev.tagjoin.internal.data.files.Compression;
import dev.tagjoin.internal.data.files.InputFiles;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Cuts text files into chunks at any byte; {@link RecordStart} finds the records afterwards. */
public record TextListing(List<Path> paths, List<TextFile> files) implements Listing {
  // No cut may fall inside a byte order mark, or right after it.
  private static final int FIRST_CUT = 4;
  private static final int MIN_WINDOW = 1 << 16;

  public static TextListing ofLines(InputFiles input, Configuration conf) {
    Compression compression = new Compression(conf);
    return new TextListing(
        input.allPaths(),
        input.files().stream()
            .map(file -> TextFile.of(file, compression, UTF_8, Dialect.LINES))
            .toList());
  }

  @Override
  public long size() {
    return files.stream().mapToLong(file -> TextChunk.whole(file).size()).sum();
  }

  @Override
  public List<Chunk> chunks(long chunkSize) {
    return cut(chunkSize, true);
  }

  @Override
  public List<Chunk> windows(int count) {
    return cut(Math.max(MIN_WINDOW, size() / count), false);
  }

  private List<Chunk> cut(long chunkSize, boolean exact) {
    List<Chunk> chunks = new ArrayList<>();
    for (TextFile file : files) {
      TextChunk whole = TextChunk.whole(file);
      if (whole.size() == 0) {
        continue;
      }
      if (!file.isSplittable()) {
        chunks.add(whole);
        continue;
      }
      long count = (whole.size() - 1) / chunkSize + 1;
      long step = Math.max(FIRST_CUT, (whole.size() - 1) / count + 1);
      for (long start = whole.start(); start < file.size(); start += step) {
        chunks.add(new TextChunk(file, start, Math.min(start + step, file.size()), exact));
      }
    }
    return chunks;
  }
}
