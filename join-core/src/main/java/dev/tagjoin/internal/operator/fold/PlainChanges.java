package dev.tagjoin.internal.operator.fold;

import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;

/** Writes the changes of a batch that are their keys' new rows as they are, column by column. */
final class PlainChanges {
  // For each vector of the result, this has the index of the batch's vector to copy from, or
  // -1 for nulls.
  private final int[] places;
  private final MatchOutput output;
  private final Gather[] gathers;
  private final Batch picked;
  private final int[] rows = new int[Batch.MAX_ROWS];
  private final int[] absent = new int[Batch.MAX_ROWS];
  private int count;

  /** {@code hasRows} tells whether the changes stand beside rows of the table. */
  PlainChanges(ChangeRules rules, RowLayout layout, boolean hasRows, MatchOutput output) {
    places = placesOf(rules, layout, hasRows);
    this.output = output;
    gathers = Stream.generate(Gather::new).limit(places.length).toArray(Gather[]::new);
    picked = new Batch(places.length);
    Arrays.fill(absent, Gather.ABSENT);
  }

  private static int[] placesOf(ChangeRules rules, RowLayout layout, boolean hasRows) {
    int[] columns = layout.columnsIn(rules);
    int[] places = new int[columns.length];
    for (int vector = 0; vector < places.length; vector++) {
      ChangeRules.Column own = columns[vector] < 0 ? null : rules.columns().get(columns[vector]);
      boolean stays =
          hasRows
              && own != null
              && (own.isKey() || (rules.keepsLacking() && own.inChange() == null));
      places[vector] = stays ? vector : own == null ? -1 : layout.placeOf(own.inChange());
    }
    return places;
  }

  /** Picks a row of the batch at hand. */
  void add(int row) {
    rows[count++] = row;
  }

  /** Writes the picked rows of a batch, which has the table's vectors and then the changes'. */
  void write(Batch batch, MatchOutput.Origin origin) throws IOException, InterruptedException {
    if (count == 0) {
      return;
    }
    for (int vector = 0; vector < places.length; vector++) {
      boolean isNull = places[vector] < 0;
      picked.columns[vector] =
          gathers[vector].of(
              batch.columns[isNull ? vector : places[vector]], isNull ? absent : rows, count);
    }
    picked.size = count;
    count = 0;
    output.write(picked, row -> origin.keyOf(rows[(int) Math.min(row, picked.size - 1)]));
  }
}
