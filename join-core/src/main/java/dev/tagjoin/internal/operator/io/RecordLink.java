package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Selection;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * A link for the users' records. The result so far has a column of bytes for each input, and a key
 * is made of one row at a time.
 */
public interface RecordLink extends ChainLink {
  /** The number of inputs before the step. */
  int inputs();

  /**
   * Sets all of {@code into} but its value. A record is null where its input is absent.
   *
   * @throws BadRow if the row has no usable key
   */
  void read(@Nullable Slice[] records, InputRow into) throws BadRow;

  @Override
  default RowType resultType() {
    return RowType.of(Collections.nCopies(inputs(), Layout.BYTES));
  }

  @Override
  default RowType rowType() {
    return resultType();
  }

  @Override
  default Keyer open() {
    KeyedBatchBuilder keys = new KeyedBatchBuilder();
    Selection sound = new Selection();
    RowViews views = new RowViews();
    InputRow keyed = new InputRow();
    return (soFar, bad, onRow) -> {
      keys.clear();
      for (int row = 0; row < soFar.size; row++) {
        onRow.run();
        try {
          read(views.of(soFar, row), keyed);
          sound.rows[keys.size()] = row;
          keys.add(keyed);
        } catch (BadRow unusable) {
          bad.add(unusable);
        }
      }
      KeyedBatch batch = keys.build();
      batch.rows = keys.size() == soFar.size ? soFar : sound.of(soFar, keys.size());
      return batch;
    };
  }
}
