package dev.tagjoin.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.tally.Changes;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Selection;
import dev.tagjoin.internal.vector.UnequalCells;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link ComparisonPlan}, for one task. */
final class RowComparator {
  private static final int SHOWN_CHARACTERS = 200;

  private final ComparisonPlan comparison;
  private final int[] leftPresences;
  private final int rightPresence;
  private final List<Values> key;
  private final Values[][] pairs;
  private final byte[][] names;
  private final Changes changes;
  private final UnequalCells[] unequal;
  private final int[] paired = new int[Batch.MAX_ROWS];
  private final int[] suspects = new int[Batch.MAX_ROWS];
  // For each row, the pairs of columns that differ.
  private final BitSet[] differences = new BitSet[Batch.MAX_ROWS];
  private final boolean[] agrees = new boolean[Batch.MAX_ROWS];
  private final Selection selection = new Selection();
  private final VectorBuilder changed = new VectorBuilder(Layout.BYTES);
  private final Batch out;

  /** Takes batches that have these vectors, and adds {@link ComparisonPlan#CHANGED} to them. */
  RowComparator(ComparisonPlan comparison, List<Carried> vectors, Changes changes) {
    this.changes = changes;
    ToIntFunction<Carried> places = Projection.placesIn(vectors);
    this.comparison = comparison;
    leftPresences = comparison.left().stream().mapToInt(places).toArray();
    rightPresence = places.applyAsInt(comparison.right());
    key = comparison.key().stream().map(side -> new Values(side, places)).toList();
    pairs =
        comparison.pairs().stream()
            .map(
                pair ->
                    new Values[] {
                      new Values(pair.left(), places), new Values(pair.right(), places)
                    })
            .toArray(Values[][]::new);
    names =
        comparison.pairs().stream().map(pair -> pair.name().getBytes(UTF_8)).toArray(byte[][]::new);
    comparison.pairs().forEach(pair -> changes.count(pair.name(), 0));
    unequal = Stream.generate(UnequalCells::new).limit(pairs.length).toArray(UnequalCells[]::new);
    Arrays.setAll(differences, row -> new BitSet(0));
    out = new Batch(vectors.size() + 1);
  }

  /**
   * Returns the rows that are to be written, with the names of the columns in which each differs.
   */
  Batch compare(Batch batch) {
    int count = findPairs(batch);
    for (int index = 0; index < pairs.length; index++) {
      compareColumn(index, batch, count);
    }
    int kept = 0;
    int agreeing = 0;
    changed.clear();
    for (int row = 0; row < batch.size; row++) {
      agreeing += agrees[row] ? 1 : 0;
      if (!agrees[row] || !comparison.changedOnly()) {
        selection.rows[kept++] = row;
        addNames(differences[row]);
      }
    }
    changes.count(Changes.Kind.UNTOUCHED, agreeing);
    changes.count(Changes.Kind.CHANGED, count - agreeing);
    Batch rows = kept == batch.size ? batch : selection.of(batch, kept);
    System.arraycopy(rows.columns, 0, out.columns, 0, rows.columns.length);
    out.columns[rows.columns.length] = changed.build();
    out.size = kept;
    return out;
  }

  private int findPairs(Batch batch) {
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      boolean hasLeft = false;
      for (int presence : leftPresences) {
        hasLeft |= !batch.columns[presence].isNull(row);
      }
      agrees[row] = hasLeft && !batch.columns[rightPresence].isNull(row);
      paired[count] = row;
      count += agrees[row] ? 1 : 0;
    }
    return count;
  }

  private void compareColumn(int index, Batch batch, int count) {
    ComparisonPlan.Pair pair = comparison.pairs().get(index);
    Values left = pairs[index][0];
    Values right = pairs[index][1];
    int[] rows = pair.isAlike() ? suspects : paired;
    int open =
        pair.isAlike()
            ? unequal[index].find(
                left.first(batch), right.first(batch), batch.size, paired, count, suspects)
            : count;
    for (int next = 0; next < open; next++) {
      int row = rows[next];
      if (!isEqual(left.at(batch, row), right.at(batch, row))
          && !isClose(pair.margin(), left, right)) {

        changes.count(pair.name(), 1);
        agrees[row] = false;
        differences[row].set(index);
        offerExample(pair.name(), batch, row, left, right);
      }
    }
  }

  private static boolean isEqual(Values left, Values right) {
    try {
      return isSame(left.value(), right.value());
    } catch (IllegalArgumentException noValueOfTheType) {
      return Objects.equals(left.text(), right.text());
    }
  }

  private static boolean isSame(@Nullable Slice one, @Nullable Slice other) {
    return (one == null || other == null) ? one == other : one.compareTo(other) == 0;
  }

  private static boolean isClose(@Nullable Distance margin, Values left, Values right) {
    try {
      Slice before = margin == null ? null : left.ordinal();
      Slice after = margin == null ? null : right.ordinal();
      return margin != null
          && before != null
          && after != null
          && (isSame(before, after) || margin.covers(before, after));
    } catch (IllegalArgumentException noValueOfTheType) {
      return false;
    }
  }

  private void offerExample(String column, Batch batch, int row, Values left, Values right) {
    long rank = 0;
    for (Values part : key) {
      Slice cell = part.at(batch, row).cell();
      rank = Words.mix(rank + (cell == null ? 0 : cell.hash()));
    }
    if (changes.wants(column, rank)) {
      String shown =
          key.stream()
              .map(part -> Strings.nullToEmpty(clip(part.text())))
              .collect(Collectors.joining(", "));
      changes.offer(
          column, new Changes.Example(rank, shown, clip(left.text()), clip(right.text())));
    }
  }

  private static @Nullable String clip(@Nullable String text) {
    return text == null || text.length() <= SHOWN_CHARACTERS
        ? text
        : Display.clip(text, SHOWN_CHARACTERS);
  }

  private void addNames(BitSet columns) {
    if (columns.isEmpty()) {
      changed.addNull();
      return;
    }
    ByteBuilder text = changed.beginCell();
    for (int index = columns.nextSetBit(0); index >= 0; index = columns.nextSetBit(index + 1)) {
      if (index > columns.nextSetBit(0)) {
        text.write('+');
      }
      text.write(names[index]);
    }
    changed.endCell();
    columns.clear();
  }

  /** One side's column, at one row. */
  private static final class Values {
    private final List<ComparisonPlan.Source> sources;
    private final int[] places;
    private final int[] presences;
    private final ValueReader[] readers;
    private final ValueReader[] ordinals;
    private final Slice view = new Slice();
    private Vector vector = new BytesVector();
    private int source;
    private int row;

    Values(ComparisonPlan.Side side, ToIntFunction<Carried> placeOf) {
      sources = side.sources();
      places = sources.stream().map(ComparisonPlan.Source::value).mapToInt(placeOf).toArray();
      presences = sources.stream().map(ComparisonPlan.Source::presence).mapToInt(placeOf).toArray();
      readers =
          sources.stream().map(each -> new ValueReader(each.rule())).toArray(ValueReader[]::new);
      ordinals =
          sources.stream()
              .map(ComparisonPlan.Source::ordinal)
              .filter(Objects::nonNull)
              .map(ValueReader::new)
              .toArray(ValueReader[]::new);
    }

    Vector first(Batch batch) {
      return batch.columns[places[0]];
    }

    Values at(Batch batch, int wanted) {
      row = wanted;
      source = 0;
      while (source < places.length - 1 && batch.columns[presences[source]].isNull(row)) {
        source++;
      }
      vector = batch.columns[places[source]];
      return this;
    }

    @Nullable Slice cell() {
      return vector.cell(row, view);
    }

    @Nullable Slice value() {
      return readers[source].read(cell());
    }

    @Nullable Slice ordinal() {
      return ordinals[source].read(cell());
    }

    @Nullable String text() {
      return cell() == null ? null : CellText.of(sources.get(source).rule().operand().type(), view);
    }
  }
}
