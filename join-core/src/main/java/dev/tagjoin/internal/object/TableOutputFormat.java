package dev.tagjoin.internal.object;

import dev.tagjoin.source.TaskSupplier;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.jspecify.annotations.Nullable;

/** Supplies an output format for files that one of the tables' writers can usually write. */
public interface TableOutputFormat<K, V> extends TaskSupplier<OutputFormat<K, V>> {
  /**
   * Returns a sink of the tables' writer, or null if only the output format can follow the
   * settings.
   *
   * @param settings the run's, with those of this sink
   */
  @Nullable RecordSink<Map.Entry<? extends K, ? extends V>> direct(Configuration settings)
      throws IOException;
}
