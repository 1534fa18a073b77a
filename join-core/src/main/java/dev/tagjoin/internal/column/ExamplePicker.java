package dev.tagjoin.internal.column;

import com.google.common.base.Strings;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.tally.ColumnDifferences;
import dev.tagjoin.internal.vector.Batch;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Picks the pairs that a report shows of one column. They go by a hash of the key, so they do not
 * depend on how the work was split.
 *
 * @param mayBeInstants whether the values are also tried as times
 */
record ExamplePicker(
    List<SideValues> key,
    SideValues left,
    SideValues right,
    boolean mayBeInstants,
    ColumnDifferences counts) {
  private static final int SHOWN_CHARACTERS = 200;
  private static final int SHOWN_BEFORE_DIFFERENCE = 40;

  /**
   * Looks at the row at which both sides stand. Pairs that spaces or case explain come last, so
   * that a few real changes show among many of those.
   */
  void consider(Batch batch, int row, boolean isExplained) {
    long lowest = isExplained ? ColumnDifferences.Example.EXPLAINED : 0;
    if (!counts.wants(lowest)) {
      return;
    }
    long hash = 0;
    for (int part = 0; part < key.size(); part++) {
      Slice cell = key.get(part).at(batch, row).cell();
      hash = Words.mix(hash + (cell == null ? 0 : cell.hash()));
    }
    long rank = lowest + (hash >>> 2);
    if (counts.wants(rank)) {
      offer(rank);
    }
  }

  private void offer(long rank) {
    String shown =
        key.stream()
            .map(part -> Strings.nullToEmpty(clip(part.text(), 0)))
            .collect(Collectors.joining(", "));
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
