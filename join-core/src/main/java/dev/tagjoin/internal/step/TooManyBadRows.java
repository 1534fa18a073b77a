package dev.tagjoin.internal.step;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.result.BadRowException;
import org.apache.hadoop.conf.Configuration;

/** The bad row that passes the user's limit on skipped rows. It counts as a failed check. */
public final class TooManyBadRows extends BadRowException {
  private static final long serialVersionUID = 1;

  TooManyBadRows(BadRow bad, String source, String advice, Configuration conf) {
    super(bad.message(source, advice, conf), source, bad.file(), bad.position(), bad.getCause());
  }
}
