package dev.tagjoin.internal.column;

import com.google.common.collect.Maps;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives a run of text, and makes one of other inputs' runs where its own input is absent.
 *
 * @param others what stands in for a column of the run, by its place there; the rest stay empty
 */
record RunOrElse(Carried.Run run, Map<Integer, Expression> others) implements Expression {
  @Override
  public Evaluator open(ToIntFunction<Carried> places) {
    int place = places.applyAsInt(run);
    Map<Integer, Evaluator> fillers =
        Map.copyOf(Maps.transformValues(others, other -> other.open(places)));
    @Nullable Vector[] cells = new Vector[run.text().columns().size()];
    VectorBuilder out = new VectorBuilder(Layout.BYTES);
    Slice view = new Slice();
    return (batch, faults) -> {
      Vector runs = batch.columns[place];
      if (!runs.hasNull(batch.size)) {
        return runs;
      }
      fillers.forEach((column, other) -> cells[column] = other.of(batch, faults));
      out.clear();
      for (int row = 0; row < batch.size; row++) {
        ByteBuilder text = out.beginCell();
        if (runs.cell(row, view) != null) {
          text.write(view);
        } else {
          fill(cells, row, view, text);
        }
        out.endCell();
      }
      return out.build();
    };
  }

  private void fill(@Nullable Vector[] cells, int row, Slice view, ByteBuilder text) {
    for (int column = 0; column < cells.length; column++) {
      if (column > 0) {
        run.text().encoding().separate(text);
      }
      Vector other = cells[column];
      if (other != null && other.cell(row, view) != null) {
        text.write(view);
      }
    }
  }
}
