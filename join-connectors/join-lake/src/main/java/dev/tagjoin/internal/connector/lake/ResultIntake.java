package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.connector.BatchWriter;
import dev.tagjoin.internal.connector.WriterFactory;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.TableSchema;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Tells a join in which columns to hand its result to a lake table's writers. */
public record ResultIntake(TableSchema schema, WriterFactory files) implements WriterFactory {
  @Override
  public String suffix() {
    return "";
  }

  @Override
  public long leastMemory() {
    return files.leastMemory();
  }

  @Override
  public BatchWriter create(OutputStream out, long memory, Configuration conf) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void merge(List<InputFile> parts, OutputStream out, Configuration conf) {
    throw new UnsupportedOperationException();
  }
}
