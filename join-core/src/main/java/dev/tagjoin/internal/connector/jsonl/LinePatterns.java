package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.connector.jsonl.JsonMembers.Field;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The patterns of a few samples, of which it tries the most used first. */
final class LinePatterns {
  /** A line that fits none is held against each, so there cannot be many. */
  private static final int MOST = 32;

  /** Limits the bytes of all samples, since a pattern takes a few times as many. */
  private static final int MOST_BYTES = 1 << 17;

  private final JsonScanner scanner;
  private final ByteBuilder text;
  private final JsonValue[][] columns;
  private final JsonValue[] unwanted;
  private final Set<Field> varying = new HashSet<>();
  private Entry[] entries = {};
  private int lastTag;

  private static final class Entry {
    final int tag;
    final LineSample sample;
    final LinePattern pattern;
    long fits;

    Entry(int tag, LineSample sample, LinePattern pattern) {
      this.tag = tag;
      this.sample = sample;
      this.pattern = pattern;
    }
  }

  /** Each of the {@code columns} has a value for each of so many rows. */
  LinePatterns(JsonObjects objects, JsonValue[][] columns, int rows) {
    scanner = objects.scanner();
    text = objects.text();
    this.columns = columns;
    unwanted = new JsonValue[rows];
    Arrays.fill(unwanted, new JsonValue());
  }

  /**
   * Adds the pattern that reads some fields into the columns. It replaces that of an earlier sample
   * which differs only in values that are not fixed. If there are too many patterns, the least used
   * go.
   */
  void add(int tag, LineSample sample, List<@Nullable Field> fields) {
    int place = 0;
    while (place < entries.length
        && !(entries[place].tag == tag && sample.isVariantOf(entries[place].sample))) {
      place++;
    }
    if (place < entries.length) {
      sample.noteVarying(entries[place].sample, varying);
    } else {
      entries = Arrays.copyOf(entries, Math.min(MOST, place + 1));
      place = entries.length - 1;
    }
    entries[place] =
        new Entry(tag, sample, sample.cut(scanner, fields, columns, varying, unwanted));
    long bytes = Arrays.stream(entries).mapToLong(entry -> entry.sample.length()).sum();
    while (bytes > MOST_BYTES) {
      bytes -= entries[entries.length - 1].sample.length();
      entries = Arrays.copyOf(entries, entries.length - 1);
    }
  }

  void clear() {
    entries = new Entry[0];
  }

  /** Does what {@link LinePattern#read} does, with the first pattern that fits. */
  int read(byte[] line, int from, int row) {
    int length = text.length();
    for (int index = 0; index < entries.length; index++) {
      Entry entry = entries[index];
      int end = entry.pattern.read(line, from, row);
      if (end != LinePattern.MISFIT) {
        lastTag = entry.tag;
        entry.fits++;
        if (index > 0 && entry.fits > entries[index - 1].fits) {
          entries[index] = entries[index - 1];
          entries[index - 1] = entry;
        }
        return end;
      }
      // The scanner appends the values that have escapes, and must not keep a copy for each try.
      text.setLength(length);
    }
    return LinePattern.MISFIT;
  }

  /** Returns the tag of the pattern that fitted last. */
  int lastTag() {
    return lastTag;
  }
}
