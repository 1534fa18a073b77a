package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.FileFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a connector says of a table.
 *
 * @param format the format of its files; null if it has none
 * @param shown how many of the first columns the table shows by default
 * @param partitionTypes for the text columns that folders name, the type in a typed result
 * @param conflicts for each column that cannot be read, the error for a join that reads it
 * @param notes what the user should know
 * @param snapshot null for plain files, whose columns and state nothing records
 */
public record TableContents(
    @Nullable FileFormat format,
    Typing typing,
    TableSchema schema,
    int shown,
    TableListing listing,
    Map<Integer, Type> partitionTypes,
    Map<Integer, BadRow> conflicts,
    List<String> notes,
    @Nullable TableSnapshot snapshot) {
  /** Returns the table with other parts, which have these columns. */
  TableContents with(TableSchema stored, TableListing parts) {
    return new TableContents(
        format, typing, stored, shown, parts, partitionTypes, conflicts, notes, snapshot);
  }
}
