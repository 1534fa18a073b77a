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

  /** Returns whether the run has settings that only the library follows. */
  boolean hasOwnSettings(Configuration conf);

  /** Returns a file's record. It may leave out the fields that are not named, if any are. */
  Schema schema(InputFile file, List<String> named, Configuration conf) throws IOException;

  /** Turns a simple value from the library's reader into one of the type that the schema gave. */
  default Object adapt(Object value, Schema type) {
    return value;
  }
}
