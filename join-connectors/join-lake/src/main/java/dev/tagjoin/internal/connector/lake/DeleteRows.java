package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.connector.BatchReader;
import dev.tagjoin.internal.connector.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * An Iceberg file whose rows say what is deleted.
 *
 * @param chunks all of it. Only the client can cut a file.
 */
public record DeleteRows(StoredFile stored, List<Chunk> chunks) implements Serializable {
  /** Takes batches. */
  interface Visitor {
    void visit(Batch batch) throws IOException;
  }

  public static DeleteRows of(StoredFile stored) {
    return new DeleteRows(stored, stored.file().chunks(Long.MAX_VALUE));
  }

  InputFile file() {
    return stored.file().file();
  }

  /** Visits its rows, with a vector for each field. */
  void read(List<LakeField> fields, Scan.RangeTest ranges, Configuration conf, Visitor visitor)
      throws IOException {
    if (stored.columnsOf(fields).size() < fields.size()) {
      throw file()
          .damaged(
              "this file of deletes lacks one of the columns "
                  + Display.list(LakeField.schemaOf(fields).names())
                  + ".",
              null);
    }
    for (Chunk chunk : chunks) {
      try (BatchReader reader = new FieldReader(stored, fields, chunk, ranges, conf)) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          visitor.visit(batch);
        }
      } catch (BadRow bad) {
        throw bad.withoutContent();
      }
    }
  }
}
