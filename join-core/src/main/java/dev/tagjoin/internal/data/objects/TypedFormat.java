package dev.tagjoin.internal.data.objects;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.rows.CountingWriter;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.rows.PassedOver;
import dev.tagjoin.internal.base.rows.ResultFormat;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.base.rows.RowReader;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.data.files.LineFile;
import dev.tagjoin.internal.data.text.TextChunk;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Reads records and applies the user's tagger, filters and extractors. */
public record TypedFormat<T>(
    RecordStore<T> store,
    @Nullable Claim claim,
    List<TaskFunction<? super T, Boolean>> filters,
    Extraction<T> extraction)
    implements RowFormat {

  @Override
  public void configure(Configuration conf) {
    extraction.configure(conf);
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
  public ResultFormat unmatched() {
    return (context, part) -> {
      LineFile file =
          new LineFile(requireNonNull(part), store.header(), null, context.getConfiguration());
      return new CountingWriter(
          rows -> {
            store.print(requireNonNull(rows[0]), file.line());
            file.endLine();
          },
          file);
    };
  }

  private final class Rows implements RowReader {
    private final RecordStore.Records records;
    private final Chunk chunk;
    private final Extraction<T>.Filler keys = extraction.new Filler();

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
      } catch (InvalidJoinException e) {
        throw e;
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
      keys.fill(record, row);
      return Step.ROW;
    }

    @Override
    public long consumed() throws IOException, InterruptedException {
      return records.consumed();
    }

    @Override
    public long passedOver(PassedOver kind) {
      return records.passedOver(kind);
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
