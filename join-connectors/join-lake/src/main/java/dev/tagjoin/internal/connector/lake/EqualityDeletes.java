package dev.tagjoin.internal.connector.lake;

import com.google.common.collect.MapMaker;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentMap;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg's equality deletes by the same fields that apply to a data file. Nulls match each other.
 */
public final class EqualityDeletes implements Serializable {
  /** The scope of deletes that apply to all partitions. */
  public static final int ALL_PARTITIONS = 0;

  private static final long serialVersionUID = 1;

  // The map holds the deleted keys weakly. A task's files hold them strongly, so they are loaded
  // once for a task and freed when it ends.
  private static final ConcurrentMap<List<Object>, DeletedKeys> IN_USE =
      new MapMaker().weakValues().makeMap();

  private final UUID listing;
  private final List<LakeField> fields;
  private final int scope;
  private final long dataSequence;
  private final List<Source> sources;

  @SuppressWarnings("unused") // This reference is what keeps the keys in memory.
  private transient @Nullable DeletedKeys keys;

  /** A file of deletes, with its sequence number and the number of its rows. */
  public record Source(LoggedFile file, long sequence, long rows) implements Serializable {}

  /**
   * Describes the deletes of one data file.
   *
   * @param listing the same for all data files of one snapshot in one run
   * @param scope a number for the partition that the deletes belong to, or {@link #ALL_PARTITIONS}
   * @param dataSequence the data file's sequence number. Only later deletes apply to it.
   */
  public EqualityDeletes(
      UUID listing, List<LakeField> fields, int scope, long dataSequence, List<Source> sources) {
    this.listing = listing;
    this.fields = fields;
    this.scope = scope;
    this.dataSequence = dataSequence;
    this.sources = sources;
  }

  List<LakeField> fields() {
    return fields;
  }

  long rows() {
    return sources.stream().mapToLong(Source::rows).sum();
  }

  /** Finds the deleted rows of batches, whose fields start at {@code column}. */
  Filter filter(int column, long memory, Configuration conf) throws IOException {
    DeletedKeys shared =
        IN_USE.computeIfAbsent(
            List.of(listing, LakeField.idsOf(fields)),
            unused -> new DeletedKeys(fields, memory, conf));
    keys = shared;
    shared.load(scope, sources, conf);
    DeletedKeys.Key key = new DeletedKeys.Key(scope, column, column + fields.size());
    return (batch, rows, count) -> shared.keepOthers(batch, key, dataSequence, rows, count);
  }

  /** Leaves out deleted rows, in one thread. */
  interface Filter {
    /** Keeps those of the first {@code count} rows that live, and returns their number. */
    int keepOthers(Batch batch, int[] rows, int count);
  }
}
