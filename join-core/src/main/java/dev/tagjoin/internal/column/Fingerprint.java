package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Gives the values of some columns as one run of bytes. Each run starts with a hash of the rest, so
 * that sorting seldom looks further.
 */
record Fingerprint(List<Carried> columns, List<ValueRule> rules) implements Expression {
  private static final int VALUE = 0;
  private static final int UNREADABLE = 1;

  @Override
  public Evaluator open(ToIntFunction<Carried> placeOf) {
    int[] places = columns.stream().mapToInt(placeOf).toArray();
    ValueReader[] readers = rules.stream().map(ValueReader::new).toArray(ValueReader[]::new);
    VectorBuilder out = new VectorBuilder(Layout.BYTES);
    Slice view = new Slice();
    return (batch, faults) -> {
      out.clear();
      for (int row = 0; row < batch.size; row++) {
        ByteBuilder bytes = out.beginCell();
        int start = bytes.length();
        bytes.writeInt(0);
        for (int column = 0; column < places.length; column++) {
          Vector cells = batch.columns[places[column]];
          try {
            Cells.putFramed(readers[column].read(cells.cell(row, view)), bytes);
            bytes.write(VALUE);
          } catch (IllegalArgumentException noValueOfTheType) {
            Cells.putFramed(cells.cell(row, view), bytes);
            bytes.write(UNREADABLE);
          }
        }
        Words.putInt(
            bytes.array(), start, (int) Words.hash(bytes.array(), start, bytes.length() - start));
        out.endCell();
      }
      return out.build();
    };
  }
}
