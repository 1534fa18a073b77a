package dev.tagjoin.internal.column;

import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.RowType;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Gives the result so far the keys of a later step, and drops the vectors that are no longer
 * needed.
 */
record TableLink(
    Projection.Part soFar, Projection.Part needed, KeyForm form, ResultTarget unmatched)
    implements ChainLink {
  @Override
  public RowType resultType() {
    return soFar.rowType();
  }

  @Override
  public RowType rowType() {
    return needed.rowType();
  }

  @Override
  public Keyer open() {
    ToIntFunction<Carried> placeOf = Projection.placesIn(soFar.vectors());
    List<Carried> vectors = needed.vectors();
    List<Carried.Linked> linked =
        vectors.stream()
            .filter(Carried.Linked.class::isInstance)
            .map(Carried.Linked.class::cast)
            .toList();
    KeyEncoder keys =
        new KeyEncoder(form, linked.stream().map(Carried.Linked::values).toList(), placeOf);
    // The place of a vector that the encoder works out is the complement of its index there.
    int[] places =
        vectors.stream()
            .mapToInt(
                vector ->
                    vector instanceof Carried.Linked own
                        ? ~linked.indexOf(own)
                        : placeOf.applyAsInt(vector))
            .toArray();
    Batch rows = new Batch(places.length);
    return (batch, bad, onRow) -> {
      KeyedBatch keyed =
          keys.encode(batch, (row, reason) -> bad.add(ChainLink.bad("", reason, null)));
      for (int index = 0; index < places.length; index++) {
        int place = places[index];
        rows.columns[index] = place < 0 ? keys.other(~place) : keyed.rows.columns[place];
      }
      rows.size = keyed.size();
      keyed.rows = rows;
      return keyed;
    };
  }
}
