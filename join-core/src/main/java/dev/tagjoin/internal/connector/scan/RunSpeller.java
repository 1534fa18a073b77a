package dev.tagjoin.internal.connector.scan;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.List;

/** Makes a {@link TextRun} cell by cell, where its file cannot copy it. */
public final class RunSpeller {
  private final int[] columns;
  private final List<Type> types;
  private final RowEncoding encoding;
  private final VectorBuilder runs = new VectorBuilder(Layout.BYTES);
  private final Slice view = new Slice();

  /** {@code columns} are places in the batches that it will get. */
  public RunSpeller(List<Integer> columns, List<Type> types, RowEncoding encoding) {
    this.columns = Ints.toArray(columns);
    this.types = types;
    this.encoding = encoding;
  }

  public Vector spell(Batch batch, int count) {
    runs.clear();
    for (int row = 0; row < count; row++) {
      ByteBuilder out = runs.beginCell();
      for (int index = 0; index < columns.length; index++) {
        if (index > 0) {
          encoding.separate(out);
        }
        encoding.append(types.get(index), batch.columns[columns[index]].cell(row, view), out);
      }
      runs.endCell();
    }
    return runs.build();
  }
}
