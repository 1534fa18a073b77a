package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.List;
import java.util.Map;

/**
 * Evaluates {@link Expression.Fingerprint}. Each starts with a hash of the rest, so that sorting
 * seldom looks further.
 */
final class Fingerprinter implements Expression.Evaluator {
  private static final int VALUE = 0;
  private static final int UNREADABLE = 1;

  private final int[] places;
  private final ValueReader[] readers;
  private final VectorBuilder out = new VectorBuilder(Layout.BYTES);
  private final Slice view = new Slice();

  Fingerprinter(int[] places, List<ValueRule> rules) {
    this.places = places;
    readers = rules.stream().map(ValueReader::new).toArray(ValueReader[]::new);
  }

  @Override
  public Vector of(Batch batch, Map<Integer, String> faults) {
    out.clear();
    for (int row = 0; row < batch.size; row++) {
      ByteBuilder bytes = out.beginCell();
      int start = bytes.length();
      bytes.writeInt(0);
      for (int column = 0; column < places.length; column++) {
        append(batch.columns[places[column]], row, readers[column], bytes);
      }
      Words.putInt(
          bytes.array(), start, (int) Words.hash(bytes.array(), start, bytes.length() - start));
      out.endCell();
    }
    return out.build();
  }

  private void append(Vector column, int row, ValueReader reader, ByteBuilder bytes) {
    try {
      Cells.putFramed(reader.read(column.cell(row, view)), bytes);
      bytes.write(VALUE);
    } catch (IllegalArgumentException noValueOfTheType) {
      Cells.putFramed(column.cell(row, view), bytes);
      bytes.write(UNREADABLE);
    }
  }
}
