package dev.tagjoin.internal.object;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.connector.text.TextCursor;
import dev.tagjoin.internal.connector.text.TextFile;
import dev.tagjoin.internal.connector.text.TextListing;
import dev.tagjoin.internal.storage.Parallel;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Files of lines without their headers.
 *
 * @param header the first of those, with a line break; empty if no file has a line
 */
public record HeadedLines(TextListing listing, String header) {
  private record Part(TextFile file, String header) {}

  /** Takes each file's first line that is not blank for its header. */
  public static HeadedLines of(TextListing whole, Configuration conf) throws IOException {
    List<Part> parts =
        Parallel.map(
            whole.files(),
            file -> {
              try (TextCursor text = new TextCursor(TextChunk.whole(file), conf)) {
                return text.advance()
                    ? new Part(
                        file.laidOut(file.dialect(), text.scanner().endOffset()),
                        text.scanner().record(new Slice()).text() + "\n")
                    : null;
              }
            });
    return new HeadedLines(
        new TextListing(whole.paths(), parts.stream().map(Part::file).toList()),
        parts.isEmpty() ? "" : parts.get(0).header());
  }
}
