package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.ForwardingReader;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Selection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Leaves out a file's deleted rows. */
final class LiveRowReader extends ForwardingReader {
  private final BatchReader all;

  private final PositionSet positions;
  private final List<EqualityDeletes.Filter> equalities = new ArrayList<>();
  private final Selection selection = new Selection();
  private final Batch wanted;

  /** The batches of {@code all} have so many wanted columns, and then {@link Deletes#fields}. */
  LiveRowReader(BatchReader all, int width, Deletes deletes, long memory, Configuration conf)
      throws IOException {
    super(all);
    this.all = all;
    wanted = new Batch(width);
    positions = new PositionSet(new DeleteMemory(memory, conf));
    try {
      for (PositionDeletes source : deletes.positions()) {
        source.addTo(positions, conf);
      }
      int column = width;
      for (EqualityDeletes source : deletes.equalities()) {
        equalities.add(source.filter(column, memory, conf));
        column += source.fields().size();
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public @Nullable Batch next() throws IOException {
    for (Batch batch = all.next(); batch != null; batch = all.next()) {
      int count = positions.listOthers(all.position(), batch.size, selection.rows);
      for (EqualityDeletes.Filter deletes : equalities) {
        count = deletes.keepOthers(batch, selection.rows, count);
      }
      if (count > 0) {
        System.arraycopy(batch.columns, 0, wanted.columns, 0, wanted.columns.length);
        wanted.size = batch.size;
        return count == batch.size ? wanted : selection.of(wanted, count);
      }
    }
    return null;
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    return all.bad(selection.rows[row], reason, cause);
  }
}
