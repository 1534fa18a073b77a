package dev.tagjoin.internal.object.avro;

import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** What the library of Avro or of Parquet says of its files. */
public interface RecordFiles extends Serializable {
  FileFormat format();

  /** Whether the run has settings that only the library follows. */
  boolean hasOwnSettings(Configuration conf);

  /** A file's record with at least those of these fields that it has, or all if none is named. */
  Schema schema(InputFile file, List<String> named, Configuration conf) throws IOException;

  /** Turns a simple value from the library's reader into one of the type that the schema gave. */
  default Object adapt(Object value, Schema type) {
    return value;
  }
}
