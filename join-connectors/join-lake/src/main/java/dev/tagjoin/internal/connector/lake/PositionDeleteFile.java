package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.DictionaryVector;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/**
 * The rows of an Iceberg file of position deletes that name one data file.
 *
 * @param dataFile as the table's manifest spells it
 */
public record PositionDeleteFile(LoggedFile deletes, String dataFile) implements PositionDeletes {
  @Override
  public void addTo(Target positions, Configuration conf) throws IOException {

    Slice path = Slice.of(dataFile);
    Slice view = new Slice();
    deletes.readFields(
        LakeField.POSITION_DELETE,
        (field, least, greatest) ->
            field != 0 || (least.compareTo(path) <= 0 && path.compareTo(greatest) <= 0),
        conf,
        batch -> {
          int[] ids = batch.columns[0] instanceof DictionaryVector coded ? coded.ids : null;
          boolean isOwn = false;
          for (int row = 0; row < batch.size; row++) {
            if (ids == null || row == 0 || ids[row] != ids[row - 1]) {
              isOwn = batch.columns[0].cell(row, view) != null && view.compareTo(path) == 0;
            }
            if (isOwn && batch.columns[1].cell(row, view) != null) {
              long position = Cells.whole(view);
              positions.addWord(position, 1L << position);
            }
          }
        });
  }
}
