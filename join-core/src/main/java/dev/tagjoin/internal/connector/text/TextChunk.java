package dev.tagjoin.internal.connector.text;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.storage.Storage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The records of a text file that start in a range of offsets.
 *
 * @param exact false lets the reader take any line for the start of a record
 */
public record TextChunk(TextFile text, long start, long end, boolean exact) implements Chunk {

  // Farther in, counting lines would keep the user waiting for the error.
  private static final long MAX_COUNTED_OFFSET = 1L << 30;

  /** All of a file's data. */
  public static TextChunk whole(TextFile text) {
    return new TextChunk(text, text.dataStart(), Long.MAX_VALUE, true);
  }

  @Override
  public long size() {
    return text.isSplittable() ? Math.max(0, Math.min(end, text.size()) - start) : text.size();
  }

  @Override
  public @Nullable Chunk extendedBy(Chunk next) {
    return next instanceof TextChunk more
            && more.start == end
            && more.text.path().equals(text.path())
        ? new TextChunk(text, start, more.end, exact)
        : null;
  }

  // Its reader may have to look a record's limit ahead, or to the end of a smaller file.
  @Override
  public boolean isTooShortAlone() {
    double reach = (double) RecordStart.reach(text.dialect());
    return text.dialect().spansLines()
        && start > text.dataStart()
        && end < text.size()
        && size() < Math.min(reach, text.size() / reach * (double) text.size());
  }

  @Override
  public boolean isCheapToStart() {
    return !text.dialect().spansLines();
  }

  @Override
  public String file() {
    return Display.path(text.path());
  }

  @Override
  public String describe(long position, Configuration conf) {
    String offset = "byte " + position;
    try {
      return position > MAX_COUNTED_OFFSET
          ? offset
          : "line " + Lines.numberAt(text, position, conf) + " (" + offset + ")";
    } catch (IOException e) {
      return offset;
    }
  }

  /** Returns what to throw when the text fails at an offset. */
  public IOException unreadable(IOException cause, long offset) {
    if (text.codec() == null || cause instanceof BadRow) {
      return cause;
    }
    return new BadRow(
        this,
        offset,
        null,
        "the file cannot be decompressed ("
            + Display.plain(requireNonNullElse(cause.getMessage(), "it ends early"))
            + "). It is cut short, damaged, or not what its suffix says.",
        cause);
  }

  @Override
  public List<String> hosts(Configuration conf) throws IOException {
    return Storage.hostsOf(text.path(), start + size() / 2, conf);
  }
}
