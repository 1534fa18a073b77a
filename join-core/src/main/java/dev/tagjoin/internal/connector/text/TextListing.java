package dev.tagjoin.internal.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.storage.Compression;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.InputFiles;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The text files of one source. */
public record TextListing(List<Path> paths, List<TextFile> files) implements Listing {

  private static final int MIN_WINDOW = 1 << 16;

  public static TextListing ofLines(InputFiles input, Configuration conf) {
    Compression compression = new Compression(conf);
    return new TextListing(
        input.allPaths(),
        input.files().stream()
            .map(file -> TextFile.of(InputFile.of(file), compression, UTF_8))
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
    return files.stream().flatMap(file -> file.chunks(chunkSize, exact).stream()).toList();
  }
}
