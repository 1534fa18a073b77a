package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.RowEncoding;
import dev.tagjoin.internal.connector.TextRun;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates {@link Expression.RunOrElse}. */
final class RunFiller implements Expression.Evaluator {
  private final int place;
  private final RowEncoding encoding;
  private final Map<Integer, Expression.Evaluator> others;
  private final @Nullable Vector[] cells;
  private final VectorBuilder out = new VectorBuilder(Layout.BYTES);
  private final Slice view = new Slice();

  RunFiller(int place, TextRun run, Map<Integer, Expression.Evaluator> others) {
    this.place = place;
    this.others = Map.copyOf(others);
    encoding = run.encoding();
    cells = new Vector[run.columns().size()];
  }

  @Override
  public Vector of(Batch batch, Map<Integer, String> faults) {
    Vector runs = batch.columns[place];
    if (!runs.hasNull(batch.size)) {
      return runs;
    }
    others.forEach((column, other) -> cells[column] = other.of(batch, faults));
    out.clear();
    for (int row = 0; row < batch.size; row++) {
      ByteBuilder text = out.beginCell();
      if (runs.cell(row, view) != null) {
        text.write(view);
      } else {
        fill(row, text);
      }
      out.endCell();
    }
    return out.build();
  }

  private void fill(int row, ByteBuilder text) {
    for (int column = 0; column < cells.length; column++) {
      if (column > 0) {
        encoding.separate(text);
      }
      Vector other = cells[column];
      if (other != null && other.cell(row, view) != null) {
        text.write(view);
      }
    }
  }
}
