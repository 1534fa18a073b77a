package dev.tagjoin.internal.task;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * A map task's split. The mapper reads the chunks itself, since Hadoop's price for each record is
 * high.
 */
public interface MapInput {
  List<Assignment> assignments(Configuration conf) throws IOException;

  /** Notes the bytes read so far, for the record reader to tell Hadoop. */
  void setRead(long bytes);
}
