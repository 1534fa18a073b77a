package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A lake table that takes a result. Tasks write files that no reader sees, and the client makes one
 * commit of them.
 */
public interface LakeTarget extends Closeable {
  /** Looks at the table that a sink names. */
  interface Opener {
    LakeTarget open(SinkOptions sink, RunContext run) throws IOException;
  }

  /** What a commit does to the table's partitions. Buckets are not counted. */
  record Counts(long added, long replaced, long kept, long removed) {}

  /** The table's columns; null if it does not exist yet. */
  @Nullable TableSchema columns();

  /**
   * The type of the table's column of that name, so that text is read as its input says; else the
   * column's own.
   */
  default Type typeFor(Column own) {
    TableSchema table = columns();
    List<Integer> named = table == null ? List.of() : ColumnNames.named(table.names(), own.name());
    Type stored = table == null || named.size() != 1 ? own.type() : table.type(named.get(0));
    return stored.isText() || stored.isNested() || !Casts.isPossible(own.type(), stored)
        ? own.type()
        : stored;
  }

  /** Fits the table to a result. Each task's part then lists the data files that it wrote. */
  TableFiles files(TableSchema result) throws IOException;

  /** The folder of the table, which holds no other output. */
  Path location();

  /** Refuses a way of writing that the table does not have. */
  void check(WriteMode mode) throws IOException;

  /** Whether an input is this very table, in any state. */
  boolean isTableOf(InputTable input) throws IOException;

  /** Whether a commit can delete single rows of such an input, or rewrite just their files. */
  boolean canDeleteRowsOf(InputTable input);

  /**
   * Says that the result is the next state of an input that is this table, so that emptied
   * partitions may go.
   */
  void takeNextState();

  /**
   * Says that the result only adds to such an input, and that tasks list the {@link RowIds} that it
   * deletes.
   */
  void takeChangesOf(InputTable input);

  /** Comes before the run writes. It refuses a store that proves unsafe for a commit. */
  void begin() throws IOException;

  /** Takes the parts of the tasks that succeeded, and makes the checks that need them. */
  Counts prepare(List<FileStatus> parts, WriteMode mode) throws IOException;

  /**
   * Returns if the table has the commit, durably, whatever failed on the way. An interrupt does not
   * cut it short, and is kept for the caller.
   */
  void commit() throws IOException;

  /** Removes those of the run's files that surely no snapshot has or will have. */
  @Override
  void close() throws IOException;
}
