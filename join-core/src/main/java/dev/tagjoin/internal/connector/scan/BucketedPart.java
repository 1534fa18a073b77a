package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.WrongGuess;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A part that a join takes to hold one bucket. Its reader hashes every key, since a wrong row would
 * miss its partners.
 */
record BucketedPart(StoredPart stored, int column, int count, int bucket) implements StoredPart {

  @Override
  public TableSchema schema() {
    return stored.schema();
  }

  @Override
  public long readMemory(List<Integer> columns) {
    return stored.readMemory(columns);
  }

  @Override
  public List<Chunk> chunks(long chunkSize) {
    return stored.chunks(chunkSize);
  }

  @Override
  public BatchReader read(Chunk chunk, Scan scan, Configuration conf) throws IOException {
    return new Checked(stored.read(chunk, scan, conf), scan.columns().indexOf(column), chunk);
  }

  private final class Checked extends ForwardingReader {
    private final BatchReader rows;
    private final int place;
    private final Chunk chunk;
    private final Slice view = new Slice();

    Checked(BatchReader rows, int place, Chunk chunk) {
      super(rows);
      this.rows = rows;
      this.place = place;
      this.chunk = chunk;
    }

    @Override
    public @Nullable Batch next() throws IOException {
      Batch batch = rows.next();
      Type type = schema().type(column);
      for (int row = 0; batch != null && row < batch.size; row++) {
        if (bucket
            != (batch.columns[place].cell(row, view) == null
                ? count
                : BucketHash.bucket(type, view, count))) {
          throw new WrongGuess(
              Guess.BUCKETS,
              "The file "
                  + Display.plain(chunk.file())
                  + " has a row that belongs to another bucket.");
        }
      }
      return batch;
    }
  }
}
