package dev.tagjoin.internal.object;

import dev.tagjoin.internal.column.ColumnKey;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.SourceReader;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads a source of records, and applies the user's tagger, filters and extractors. The key comes
 * from {@code extraction}, from {@code lineKey} or from {@code columnKey}.
 */
record RecordInput<T>(
    RecordStore<T> store,
    @Nullable TagClaim claim,
    List<TaskFunction<? super T, Boolean>> filters,
    Extraction<T> extraction,
    @Nullable KeyExtractor<? super String> lineKey,
    @Nullable ColumnKey columnKey)
    implements KeyedInput {
  @Override
  public RowType rowType() {
    return store.rowType();
  }

  @Override
  public void configure(Configuration conf) {
    extraction.configure(conf);
    if (lineKey != null) {
      lineKey.configure(conf);
    }
    if (claim != null) {
      claim.tagger().configure(conf);
    }
  }

  @Override
  public SourceReader read(List<KeyedInput> sources, Chunk chunk, TaskContext context)
      throws IOException, InterruptedException {
    return new RecordBatches(
        sources.stream().<RecordInput<?>>map(source -> (RecordInput<?>) source).toList(),
        chunk,
        context);
  }

  @Override
  public boolean sharesFilesWith(KeyedInput other) {
    return claim != null
        && other instanceof RecordInput<?> records
        && records.claim != null
        && records.claim.input() == claim.input()
        && records.claim.tag() != claim.tag();
  }

  @Override
  public OptionalInt storedKey(int part) {
    return columnKey == null ? OptionalInt.empty() : columnKey.storedKey(part);
  }

  @Override
  public long readMemory(Listing input) {
    return store.readMemory(input);
  }

  @Override
  public ResultTarget unmatched() {
    return store.unmatched();
  }
}
