package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Turns a table's place into its columns and parts. */
public interface TableProvider {
  /** It may leave out the parts that a filter rules out. */
  Listed list(TableQuery query, RunContext run) throws IOException;

  /**
   * What a provider found.
   *
   * @param shown how many of the first columns the table shows by default
   * @param partitionTypes for the text columns that partitions name, the type in a typed result
   * @param conflicts for the columns on which the parts disagree, the error for a join that reads
   *     one
   * @param notes what the user should know
   * @param snapshot null unless the table has a log
   */
  record Listed(
      FileFormat format,
      TableSchema schema,
      int shown,
      TableListing listing,
      Map<Integer, Type> partitionTypes,
      Map<Integer, BadRow> conflicts,
      List<String> notes,
      @Nullable Snapshot snapshot) {
    Listed with(TableListing other) {
      return new Listed(format, schema, shown, other, partitionTypes, conflicts, notes, snapshot);
    }
  }

  /**
   * The state of a lake table that is read.
   *
   * @param id null if nothing was committed yet
   * @param partitioning its columns, or transforms such as {@code day(at)}
   */
  record Snapshot(LakeKind kind, Path location, @Nullable Long id, List<String> partitioning) {}
}
