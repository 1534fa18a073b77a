package dev.tagjoin.internal.data.objects;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.base.rows.RowReader;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.data.text.TextChunk;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads records and applies the user's tagger, filter and extractors.
 *
 * @param sortMatches whether a null in the sort part keeps a row from matching, as in as-of joins
 */
public record TypedFormat<T>(
    RecordStore<T> store,
    @Nullable Claim claim,
    List<TaskFunction<? super T, Boolean>> filters,
    KeyExtractor<? super T> key,
    @Nullable KeyExtractor<? super T> sort,
    boolean nullsMatch,
    boolean sortMatches)
    implements RowFormat {

  @Override
  public void configure(Configuration conf) {
    key.configure(conf);
    if (sort != null) {
      sort.configure(conf);
    }
    if (claim != null) {
      claim.tagger().configure(conf);
    }
  }

  @Override
  public RowReader open(Chunk chunk, TaskAttemptContext context)
      throws IOException, InterruptedException {
    return new Rows(store.open(chunk, context), chunk);
  }

  @Override
  public byte[] header() {
    return store.header();
  }

  @Override
  public void print(Slice value, ByteBuilder out) throws IOException {
    store.print(value, out);
  }

  private final class Rows implements RowReader {
    private final RecordStore.Records records;
    private final Chunk chunk;
    private final KeyWriter keyBytes = new KeyWriter();
    private final KeyWriter sortBytes = new KeyWriter();

    Rows(RecordStore.Records records, Chunk chunk) {
      this.records = records;
      this.chunk = chunk;
    }

    @Override
    public Step next(InputRow row) throws IOException, InterruptedException {
      try {
        if (!records.next(row.value)) {
          return Step.END;
        }
      } catch (BadRow bad) {
        // Every source of a mixed input meets this line, and one reports it.
        if (claim != null && !claim.reportsStrays() && bad.content() != null) {
          return Step.FOREIGN;
        }
        throw bad;
      }
      try {
        return extract(row);
      } catch (Exception e) {
        throw records.bad(Display.plain(e.toString()), e);
      }
    }

    private Step extract(InputRow row) throws Exception {
      if (claim != null && !claim.covers(row.value.text(), ((TextChunk) chunk).text().path())) {
        return Step.FOREIGN;
      }
      T record = requireNonNull(store.decode(row.value), "the parser returned null");
      for (int i = 0; i < filters.size(); i++) {
        if (!filters.get(i).apply(record)) {
          return Step.FILTERED;
        }
      }
      key.extract(record, keyBytes.clear());
      checkState(
          keyBytes.getLength() > 0,
          "the key extractor wrote no part; call putNull() for a missing key");
      row.key.set(keyBytes.getBytes(), 0, keyBytes.getLength());
      row.nullKey = keyBytes.hasNull() && !nullsMatch;
      if (sort != null) {
        sort.extract(record, sortBytes.clear());
        row.nullKey |= sortMatches && sortBytes.hasNull();
      }
      row.order.set(sortBytes.getBytes(), 0, sortBytes.getLength());
      return Step.ROW;
    }

    @Override
    public long consumed() throws IOException, InterruptedException {
      return records.consumed();
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
