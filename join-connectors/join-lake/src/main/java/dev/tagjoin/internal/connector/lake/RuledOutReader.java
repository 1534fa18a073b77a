package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.ForwardingReader;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Counts the rows of a chunk that its file's statistics rule out. */
final class RuledOutReader extends ForwardingReader {
  private final BatchReader rows;
  private long count;

  RuledOutReader(BatchReader rows) {
    super(rows);
    this.rows = rows;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      count += batch.size;
    }
    return null;
  }

  @Override
  public long passedOver(PassedOver kind) {
    return kind == PassedOver.RULED_OUT ? count : 0;
  }
}
