package dev.tagjoin.internal.chain;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.operator.io.ForwardingWriter;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.SourceReader;
import dev.tagjoin.internal.storage.CarriedFile;
import dev.tagjoin.internal.storage.FileRange;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.RowCodec;
import dev.tagjoin.internal.vector.RowType;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The left side of a chain's later step: how an earlier job writes it, and how the step reads it.
 */
public record CarriedRows(ChainLink link) implements KeyedInput {
  @Override
  public RowType rowType() {
    return link.rowType();
  }

  @Override
  public void configure(Configuration conf) {
    link.configure(conf);
  }

  @Override
  public SourceReader read(List<KeyedInput> sources, Chunk chunk, TaskContext context)
      throws IOException {
    return new Reader(new CarriedFile.Reader((FileRange) chunk, context.getConfiguration()));
  }

  private final class Reader implements SourceReader {
    private final CarriedFile.Reader file;
    private final RowCodec codec = new RowCodec(link.resultType());
    private final ChainLink.Keyer keyer = link.open();
    private final BytesVector stored = new BytesVector().reserve(Batch.MAX_ROWS);
    private final Batch batch = new Batch(link.resultType().width());
    private final Deque<BadRow> badRows = new ArrayDeque<>();
    private final Slice row = new Slice();

    Reader(CarriedFile.Reader file) {
      this.file = file;
    }

    @Override
    public @Nullable KeyedBatch next(Runnable onRow) throws IOException {
      if (!badRows.isEmpty()) {
        throw badRows.remove();
      }
      // The rows of one block stay in place together.
      for (batch.size = 0;
          batch.size < Batch.MAX_ROWS
              && (batch.size == 0 || file.hasMoreInBlock())
              && file.next(row);
          batch.size++) {
        stored.starts[batch.size] = row.offset;
        stored.lengths[batch.size] = row.length;
      }
      if (batch.size == 0) {
        return null;
      }
      stored.bytes = row.bytes;
      codec.decode(stored, batch.size, batch.columns, 0);
      KeyedBatch keyed = keyer.apply(batch, badRows, onRow);
      keyed.records = batch.size;
      return keyed;
    }

    @Override
    public long consumed() {
      return file.consumed();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  @Override
  public ResultTarget unmatched() {
    return link.unmatched();
  }

  /** The output of the job before the step. */
  public ResultTarget output() {
    return (context, folder) -> {
      CarriedFile.Writer file =
          new CarriedFile.Writer(requireNonNull(folder), context.getConfiguration());
      RowCodec codec = new RowCodec(link.resultType());
      Slice view = new Slice();
      return new ForwardingWriter(
          batch -> {
            BytesVector rows = codec.encode(batch);
            for (int row = 0; row < batch.size; row++) {
              file.write(rows.view(row, view));
            }
          },
          file);
    };
  }

  /** Lists what that job wrote. */
  public static Listing list(Path folder, Configuration conf) throws IOException {
    List<Chunk> blocks =
        Parallel.map(
                Storage.visibleIn(folder, conf),
                file -> CarriedFile.blocks(InputFile.of(file), conf))
            .stream()
            .flatMap(List::stream)
            .toList();
    return new Listing() {
      @Override
      public List<Path> paths() {
        return List.of(folder);
      }

      @Override
      public long size() {
        return blocks.stream().mapToLong(Chunk::size).sum();
      }

      @Override
      public List<Chunk> chunks(long chunkSize) {
        List<Chunk> chunks = new ArrayList<>();
        for (Chunk block : blocks) {
          Chunk last = Iterables.getLast(chunks, null);
          Chunk both = last == null || last.size() >= chunkSize ? null : last.extendedBy(block);
          if (both == null) {
            chunks.add(block);
          } else {
            chunks.set(chunks.size() - 1, both);
          }
        }
        return chunks;
      }

      @Override
      public List<Chunk> windows(int count) {
        return chunks(size() / count);
      }
    };
  }
}
