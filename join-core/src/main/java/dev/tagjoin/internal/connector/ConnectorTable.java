package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.connector.scan.KeyFilter;
import dev.tagjoin.internal.connector.scan.TableContents;
import dev.tagjoin.internal.type.Operand;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that a connector has found. Most know all their contents at once. A folder knows its
 * columns only from its files, so it can put off opening those until the other side's keys are
 * known.
 */
public interface ConnectorTable {
  /**
   * Returns the columns, the snapshot and the parts.
   *
   * @param partitionKeys the keys that a row needs in some {@linkplain #partitionColumn partition
   *     columns}
   */
  TableContents open(List<KeyFilter> partitionKeys) throws IOException;

  /** Returns about the stored bytes that no filter rules out. */
  default long size() throws IOException {
    return open(List.of()).listing().size();
  }

  /** Returns a column by whose keys {@link #open} can leave parts unopened, or else null. */
  default @Nullable Operand partitionColumn(String name) {
    return null;
  }

  /** Returns as little of the table as shows its partition columns. */
  default TableContents openFirstPart() throws IOException {
    return open(List.of());
  }
}
