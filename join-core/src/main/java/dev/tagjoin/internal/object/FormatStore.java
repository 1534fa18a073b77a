package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.source.Codec;
import dev.tagjoin.source.PairFunction;
import dev.tagjoin.source.TaskFunction;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads any input format.
 *
 * @param pick makes what is shipped of Hadoop's key and value
 * @param finish makes the user's record of what was shipped
 */
public record FormatStore<K, V, S, T>(
    FormatSetup<K, V> setup,
    PairFunction<? super K, ? super V, ? extends S> pick,
    Codec<S> codec,
    TaskFunction<S, ? extends T> finish)
    implements ByteStore<T> {

  @Override
  public BatchReader read(Chunk chunk, TaskContext context, Runnable onRow)
      throws IOException, InterruptedException {
    Configuration conf = setup.configure(context.getConfiguration());
    FormatChunk part = (FormatChunk) chunk;
    part.requireUnchanged(conf);
    InputSplit split = part.split(conf);
    TaskAttemptContext own = TaskContext.with(conf, context);
    RecordReader<K, V> reader = setup.create(conf).createRecordReader(split, own);
    try {
      reader.initialize(split, own);
    } catch (IOException | RuntimeException e) {
      throw unreadable(chunk, 1, e);
    }
    return new FormatBatches(part, reader, conf, onRow);
  }

  private BadRow unreadable(Chunk chunk, long number, Exception cause) {
    return new BadRow(
        chunk,
        number,
        null,
        setup.format().get().getClass().getSimpleName() + " cannot read it: " + cause,
        cause);
  }

  @Override
  public T decode(Slice record) throws Exception {
    return finish.apply(codec.read(ByteStore.inputOf(record)));
  }

  @Override
  public @Nullable Object schema(Class<?> type) {
    return codec instanceof SchemaCodec<S> fitted ? fitted.schema() : null;
  }

  private final class FormatBatches extends ByteBatches {
    private final FormatChunk chunk;
    private final RecordReader<K, V> reader;
    private final Configuration conf;
    private final Runnable onRow;
    private final ByteBuilder bytes = new ByteBuilder();
    private final DataOutputStream out = new DataOutputStream(bytes);
    private long number;

    FormatBatches(
        FormatChunk chunk, RecordReader<K, V> reader, Configuration conf, Runnable onRow) {
      super(chunk);
      this.chunk = chunk;
      this.reader = reader;
      this.conf = conf;
      this.onRow = onRow;
    }

    @Override
    long advance(Slice next) throws IOException {
      onRow.run();
      number++;
      K key;
      V value;
      try {
        if (!reader.nextKeyValue()) {
          return -1;
        }
        key = reader.getCurrentKey();
        value = reader.getCurrentValue();
      } catch (InterruptedException e) {
        throw interrupted();
      } catch (IOException | RuntimeException e) {
        throw unreadable(chunk, number, e);
      }
      bytes.clear();
      try {
        codec.write(pick.apply(key, value), out);
      } catch (Exception e) {
        throw new BadRow(chunk, number, (key + "\t" + value).getBytes(UTF_8), e.toString(), e);
      }
      bytes.viewIn(next);
      return number;
    }

    // The format has reused its key and value by now, so an error shows what was shipped of them.
    @Override
    byte[] show(Slice bad) throws IOException {
      S shipped = codec.read(ByteStore.inputOf(bad));
      return (shipped instanceof Map.Entry<?, ?> pair
              ? pair.getKey() + "\t" + pair.getValue()
              : String.valueOf(shipped))
          .getBytes(UTF_8);
    }

    @Override
    public long consumed() throws IOException {
      try {
        return (long) (reader.getProgress() * (double) chunk.size());
      } catch (InterruptedException e) {
        throw interrupted();
      }
    }

    private IOException interrupted() {
      Thread.currentThread().interrupt();
      return new ClosedByInterruptException();
    }

    @Override
    public void close() throws IOException {
      reader.close();
      chunk.requireUnchanged(conf);
    }
  }
}
