package dev.tagjoin.internal.connector.lake;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hadoop.conf.Configuration;

/**
 * The equality deletes of one snapshot by the same fields, as far as they were needed. Each key has
 * the sequence number of its latest delete, so one set serves data files of every age, and each
 * file of deletes is read once. Any thread may use it.
 */
final class DeletedKeys {
  private final List<LakeField> fields;
  private final KeySet keys;
  private final Set<List<Object>> loaded = ConcurrentHashMap.newKeySet();
  private final ReadWriteLock lock = new ReentrantReadWriteLock();

  DeletedKeys(List<LakeField> fields, long memory, Configuration conf) {
    this.fields = fields;
    keys = new KeySet(new DeleteMemory(memory, conf));
  }

  /** Reads those of the files that it does not have yet. */
  void load(int scope, List<EqualityDeletes.Source> sources, Configuration conf)
      throws IOException {
    if (missing(scope, sources).isEmpty()) {
      return;
    }
    lock.writeLock().lock();
    try {
      List<EqualityDeletes.Source> missing = missing(scope, sources);
      keys.reserve(missing.stream().mapToLong(EqualityDeletes.Source::rows).sum());
      Key key = new Key(scope, 0, fields.size());
      for (EqualityDeletes.Source source : missing) {
        source
            .file()
            .readFields(
                fields,
                Scan.RangeTest.ANY,
                conf,
                batch -> {
                  for (int row = 0; row < batch.size; row++) {
                    keys.raise(key.of(batch, row), source.sequence());
                  }
                });
        loaded.add(nameOf(scope, source));
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  private List<EqualityDeletes.Source> missing(int scope, List<EqualityDeletes.Source> sources) {
    return sources.stream().filter(source -> !loaded.contains(nameOf(scope, source))).toList();
  }

  private static List<Object> nameOf(int scope, EqualityDeletes.Source source) {
    return List.of(scope, source.file().path(), source.sequence());
  }

  /** Keeps those of the first {@code count} rows that no later delete has, and counts them. */
  int keepOthers(Batch batch, Key key, long dataSequence, int[] rows, int count) {
    lock.readLock().lock();
    try {
      int kept = 0;
      for (int index = 0; index < count; index++) {
        if (keys.numberOf(key.of(batch, rows[index])) <= dataSequence) {
          rows[kept++] = rows[index];
        }
      }
      return kept;
    } finally {
      lock.readLock().unlock();
    }
  }

  /** Makes one key of a scope and of neighbouring columns. */
  static final class Key {
    private final Slice scope;
    private final int from;
    private final int to;
    private final ByteBuilder bytes = new ByteBuilder();
    private final Slice view = new Slice();

    Key(int scope, int from, int to) {
      this.scope = Slice.of(Ints.toByteArray(scope));
      this.from = from;
      this.to = to;
    }

    Slice of(Batch batch, int row) {
      bytes.clear();
      bytes.write(scope);
      for (int column = from; column < to; column++) {
        Cells.putFramed(batch.columns[column].cell(row, view), bytes);
      }
      return bytes.viewIn(view);
    }
  }
}
