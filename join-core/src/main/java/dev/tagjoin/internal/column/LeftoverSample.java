package dev.tagjoin.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.operator.Refinement;
import dev.tagjoin.internal.operator.match.Outcome;
import dev.tagjoin.internal.tally.Pairs;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Vector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first leftovers of a match in the tally, for their nearest misses. It changes no row.
 *
 * @param rows the vectors of the batches that it sees
 */
record LeftoverSample(Projection.Part rows, List<Side> sides) implements Refinement {
  private static final int SHOWN_CHARACTERS = 200;

  /** A longer text is kept as its start and a hash, which is enough to tell it from another. */
  private static final int KEPT_BYTES = 256;

  /**
   * What is kept of one side's rows.
   *
   * @param compared each key column and each test of each rule
   */
  record Side(Carried place, List<Cell> shown, List<Cell> compared) implements Serializable {}

  /** A column, and how its values are read. */
  record Cell(Carried.Value vector, ValueRule rule) implements Serializable {}

  @Override
  public UnaryOperator<Batch> start(Tally counts) {
    ToIntFunction<Carried> places = Projection.placesIn(rows.vectors());
    IdentityHashMap<Cell, ValueReader> readers = new IdentityHashMap<>();
    Slice view = new Slice();
    return batch -> {
      for (int source = 0; source < 2 && Outcome.of(batch) == Outcome.LEFT_OVER; source++) {
        Side side = sides.get(source);
        Vector own = batch.columns[places.applyAsInt(side.place)];
        for (int row = 0; row < batch.size && own.cell(row, view) != null; row++) {
          long place = Cells.whole(view);
          if (counts.pairs.wants(source, place)) {
            counts.pairs.offer(source, place, copy(side, batch, row, places, readers));
          }
        }
      }
      return batch;
    };
  }

  private static Pairs.Leftover copy(
      Side side,
      Batch batch,
      int row,
      ToIntFunction<Carried> places,
      IdentityHashMap<Cell, ValueReader> readers) {
    List<@Nullable String> shown = new ArrayList<>();
    for (Cell column : side.shown) {
      Slice cell = batch.columns[places.applyAsInt(column.vector)].cell(row, new Slice());
      shown.add(cell == null ? null : clip(CellText.of(column.rule.operand().type(), cell)));
    }
    List<@Nullable ByteKey> values = new ArrayList<>();
    for (Cell column : side.compared) {
      Slice value =
          readers
              .computeIfAbsent(column, own -> new ValueReader(own.rule))
              .read(batch.columns[places.applyAsInt(column.vector)].cell(row, new Slice()));
      values.add(
          value == null
              ? null
              : new ByteKey(column.rule.common().form().isOrdinal() ? value : shorten(value)));
    }
    return new Pairs.Leftover(shown, values);
  }

  private static String clip(String text) {
    return text.length() <= SHOWN_CHARACTERS ? text : Display.clip(text, SHOWN_CHARACTERS);
  }

  private static Slice shorten(Slice text) {
    if (text.length <= KEPT_BYTES) {
      return text;
    }
    byte[] start = Arrays.copyOfRange(text.bytes, text.offset, text.offset + KEPT_BYTES);
    return Slice.of(Bytes.concat(start, Long.toHexString(text.hash()).getBytes(UTF_8)));
  }
}
