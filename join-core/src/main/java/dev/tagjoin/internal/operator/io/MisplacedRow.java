package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.result.JoinException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A row lies in another bucket than its key's. The client then drops all that it has done, and
 * starts again without buckets.
 */
public final class MisplacedRow extends JoinException {
  private static final long serialVersionUID = 1;
  private static final String FOUND = "tagjoin.buckets.misplaced";

  public MisplacedRow(String file) {
    super("The file " + Display.plain(file) + " has a row that belongs to another bucket.", null);
  }

  /** Tells the next run's planner. */
  public void noteIn(Configuration conf) throws IOException {
    Shipping.put(conf, FOUND, String.valueOf(getMessage()));
  }

  /** The message of what an earlier run has found; null if nothing. */
  public static @Nullable String foundIn(Configuration conf) throws IOException {
    return conf.getRaw(FOUND) == null ? null : Shipping.get(conf, FOUND, String.class);
  }
}
