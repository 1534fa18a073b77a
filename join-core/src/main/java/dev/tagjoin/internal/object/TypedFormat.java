package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.operator.io.CountingWriter;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.RowFormat;
import dev.tagjoin.internal.operator.io.RowReader;
import dev.tagjoin.internal.storage.LineFile;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads records and applies the user's tagger, filters and extractors.
 *
 * @param storedKey takes the key from the bytes, where {@code extraction} has none
 */
public record TypedFormat<T>(
    RecordStore<T> store,
    @Nullable TagClaim claim,
    List<TaskFunction<? super T, Boolean>> filters,
    Extraction<T> extraction,
    @Nullable StoredKey storedKey)
    implements RowFormat {
  @Override
  public void configure(Configuration conf) {
    extraction.configure(conf);
    if (storedKey != null) {
      storedKey.configure(conf);
    }
    if (claim != null) {
      claim.tagger().configure(conf);
    }
  }

  @Override
  public RowReader open(Chunk chunk, TaskAttemptContext context)
      throws IOException, InterruptedException {
    return openWith(List.of(this), chunk, context);
  }

  @Override
  public boolean sharesFilesWith(KeyedInput other) {
    return claim != null
        && other instanceof TypedFormat<?> typed
        && typed.claim != null
        && typed.claim.input() == claim.input()
        && typed.claim.tag() != claim.tag();
  }

  @Override
  public RowReader openWith(List<RowFormat> all, Chunk chunk, TaskAttemptContext context)
      throws IOException, InterruptedException {
    return new TypedRows(
        store.open(chunk, context),
        chunk,
        all.stream().<TypedFormat<?>>map(format -> (TypedFormat<?>) format).toList());
  }

  @Override
  public ResultTarget unmatched() {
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
}
