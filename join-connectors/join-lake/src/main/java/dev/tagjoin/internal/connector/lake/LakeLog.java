package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a table's log says about all the files that it names.
 *
 * @param title what messages call the kind of table
 * @param state what that kind calls one of its states, such as "snapshot"
 * @param matching how a field is found in a file. One without ids is matched by names.
 * @param withoutIds why a file without ids cannot be read; null if it can
 */
public record LakeLog(
    String title, String state, StoredFile.Matching matching, @Nullable String withoutIds)
    implements Serializable {
  /** Finds a file that the log names. */
  public InputFile find(Path path, Configuration conf) throws IOException {
    try {
      return InputFile.of(Storage.of(path, conf).getFileStatus(path));
    } catch (FileNotFoundException e) {
      throw new InputFile(path, 0, 0)
          .damaged(
              Message.of(
                  "the file is missing, but the log of the %s table names it. It may have been"
                      + " removed with an old %s.",
                  title, state),
              e);
    }
  }
}
