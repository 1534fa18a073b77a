package dev.tagjoin.bench.data;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;

/** The number of rows and the sum of their hashes, which no order of rows or files changes. */
public record Digest(long rows, long checksum) {
  static final Digest EMPTY = new Digest(0, 0);
  private static final HashFunction HASH = Hashing.farmHashFingerprint64();

  /**
   * Digests the lines of a folder's files, leaving out markers and checksum files as Hadoop does.
   */
  public static Digest ofFolder(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> !file.getFileName().toString().matches("[._].*"))
          .toList()
          .parallelStream()
          .map(Digest::ofFile)
          .reduce(EMPTY, Digest::plus);
    }
  }

  private static Digest ofFile(Path file) {
    try (LineReader lines = new LineReader(Files.newInputStream(file))) {
      Digest digest = EMPTY;
      Text line = new Text();
      while (lines.readLine(line) > 0) {
        digest = digest.plus(ofRow(line.getBytes(), line.getLength()));
      }
      return digest;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Digest ofRow(byte[] row, int length) {
    return new Digest(1, HASH.hashBytes(row, 0, length).asLong());
  }

  Digest plus(Digest other) {
    return new Digest(rows + other.rows, checksum + other.checksum);
  }
}
