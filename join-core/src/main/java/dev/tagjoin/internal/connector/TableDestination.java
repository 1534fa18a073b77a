package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.stage.TaskMemory;
import dev.tagjoin.internal.step.Destination;
import dev.tagjoin.internal.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Tells publishing how a table's files are written. */
public record TableDestination(TableFiles files, boolean hasHeader, @Nullable LakeTarget lake)
    implements Destination.TableLayout {
  public static Destination of(SinkOptions sink, TableFiles files, boolean hasHeader) {
    return new Destination(
        sink.path(),
        sink.stream(),
        files.assembly(),
        new TableDestination(files, hasHeader, sink.target()),
        null);
  }

  /** The lake table that takes a result; null if none does. */
  public static @Nullable LakeTarget lakeOf(Destination destination) {
    return destination.table() instanceof TableDestination table ? table.lake : null;
  }

  @Override
  public List<String> partitions() {
    return files.partitions().stream().map(PartitionColumn::name).toList();
  }

  @Override
  public Map<String, String> sameValues(
      int column, Set<String> old, Set<String> written, boolean refusesDoubt) {
    return files.partitions().get(column).sameValues(old, written, refusesDoubt);
  }

  @Override
  public void writeEmpty(Path part, Configuration conf) throws IOException {
    WriterFactory writers = files.layout();
    OutputStream out = Storage.create(part.suffix(writers.suffix()), conf);
    writers.create(out, TaskMemory.forOutput(conf), conf).close();
  }
}
