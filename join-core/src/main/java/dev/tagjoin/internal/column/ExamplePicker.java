package dev.tagjoin.internal.column;

import com.google.common.base.Strings;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.tally.ColumnDifferences;
import dev.tagjoin.internal.vector.Batch;
import java.math.BigDecimal;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Picks the pairs that a report shows of one column. They go by a hash of the key, so they do not
 * depend on how the work was split.
 *
 * @param mayBeInstants whether the values are also tried as times
 */
record ExamplePicker(
    KeyHashes keys,
    SideValues left,
    SideValues right,
    boolean mayBeInstants,
    ColumnDifferences counts) {
  private static final int SHOWN_CHARACTERS = 200;
  private static final int SHOWN_BEFORE_DIFFERENCE = 40;

  /**
   * Looks at the rows of a batch that differ. Those that {@code explained} marks come last, so that
   * a few real changes show among many of spaces or case.
   */
  void consider(Batch batch, int[] rows, int count, boolean[] explained) {
    long[] hashes = keys.of(batch, rows, count);
    for (int next = 0; next < count; next++) {
      int row = rows[next];
      long rank = hashes[row] + (explained[row] ? ColumnDifferences.Example.EXPLAINED : 0);
      if (counts.wants(rank)) {
        offer(batch, row, rank);
      }
    }
  }

  private void offer(Batch batch, int row, long rank) {
    String shown =
        keys.parts().stream()
            .map(part -> Strings.nullToEmpty(clip(part.at(batch, row).text(), 0)))
            .collect(Collectors.joining(", "));
    left.at(batch, row);
    right.at(batch, row);
    String before = left.text();
    String after = right.text();
    int shared = before == null || after == null ? 0 : Strings.commonPrefix(before, after).length();
    // Long values are shown from where they differ, or else they would look the same.
    int from =
        shared > SHOWN_CHARACTERS - SHOWN_BEFORE_DIFFERENCE ? shared - SHOWN_BEFORE_DIFFERENCE : 0;
    counts.offer(
        new ColumnDifferences.Example(
            rank,
            shown,
            new ColumnDifferences.Value(clip(before, from), instant(left, before)),
            new ColumnDifferences.Value(clip(after, from), instant(right, after))));
  }

  private static @Nullable String clip(@Nullable String text, int from) {
    if (text == null) {
      return null;
    }
    String rest =
        from == 0
            ? text
            : "..." + text.substring(Character.isLowSurrogate(text.charAt(from)) ? from + 1 : from);
    return rest.length() <= SHOWN_CHARACTERS ? rest : Display.clip(rest, SHOWN_CHARACTERS);
  }

  private @Nullable BigDecimal instant(SideValues side, @Nullable String text) {
    if (!mayBeInstants || text == null || text.chars().noneMatch(Character::isDigit)) {
      return null;
    }
    try {
      Slice time = side.measure(true);
      return time != null && Ordinals.decode(time.bytes, time.offset) instanceof BigDecimal seconds
          ? seconds
          : null;
    } catch (IllegalArgumentException noTime) {
      return null;
    }
  }
}
