package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import java.io.Closeable;
import java.io.IOException;

/** Reads the rows of one chunk. */
public interface RowReader extends Closeable {
  /** What a call found. */
  enum Step {
    ROW,
    /** A row that the source's filter dropped. */
    FILTERED,
    /** A record of another source in the same file. */
    FOREIGN,
    END
  }

  /** After a {@link BadRow} with content, the next call goes on with the following row. */
  Step next(InputRow row) throws IOException, InterruptedException;

  /** About how many stored bytes the rows so far took. */
  long consumed() throws IOException, InterruptedException;

  /** How many records of this kind it has counted and not handed over. */
  default long passedOver(PassedOver kind) {
    return 0;
  }
}
