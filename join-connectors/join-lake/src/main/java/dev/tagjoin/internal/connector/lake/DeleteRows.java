package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.connector.BatchReader;
import dev.tagjoin.internal.connector.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.memory.MemoryAccount;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** An Iceberg file whose rows say what is deleted. */
public record DeleteRows(LoggedFile file) implements Serializable {
  /** Takes batches. */
  interface Visitor {
    void visit(Batch batch) throws IOException;
  }

  /** Visits its rows, with a vector for each field. */
  void read(List<LakeField> fields, Scan.RangeTest ranges, Configuration conf, Visitor visitor)
      throws IOException {
    StoredFile stored = file.open(conf);
    if (stored.columnsOf(fields).size() < fields.size()) {
      throw stored
          .file()
          .file()
          .damaged(
              "this file of deletes lacks one of the columns "
                  + Display.list(LakeField.schemaOf(fields).names())
                  + ".",
              null);
    }
    for (Chunk chunk : stored.file().chunks(Long.MAX_VALUE)) {
      long memory = DeleteMemory.budget(MemoryAccount.ofClient().reserveForReader());
      try (BatchReader reader = new FieldReader(stored, fields, chunk, ranges, memory, conf)) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          visitor.visit(batch);
        }
      } catch (BadRow bad) {
        throw bad.withoutContent();
      }
    }
  }
}
