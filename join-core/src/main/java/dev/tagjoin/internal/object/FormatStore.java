package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.hadoop.commit.TaskContexts;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.source.Codec;
import dev.tagjoin.source.PairFunction;
import dev.tagjoin.source.TaskFunction;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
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
    implements RecordStore<T> {

  @Override
  public Records open(Chunk chunk, TaskAttemptContext context)
      throws IOException, InterruptedException {
    Configuration conf = setup.configure(context.getConfiguration());
    FormatChunk part = (FormatChunk) chunk;
    part.requireUnchanged(conf);
    InputSplit split = part.split(conf);
    TaskAttemptContext own = TaskContexts.with(conf, context);
    RecordReader<K, V> reader = setup.create(conf).createRecordReader(split, own);
    try {
      reader.initialize(split, own);
    } catch (IOException | RuntimeException e) {
      throw unreadable(chunk, 1, e);
    }
    return new FormatRecords(part, reader, conf);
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
    return finish.apply(
        codec.read(
            new DataInputStream(
                new ByteArrayInputStream(record.bytes, record.offset, record.length))));
  }

  @Override
  public @Nullable Object schema(Class<?> type) {
    return codec instanceof SchemaCodec<S> fitted ? fitted.schema() : null;
  }

  @Override
  public void print(Slice record, ByteBuilder out) throws IOException {
    try {
      out.write(Display.plain(String.valueOf(decode(record))).getBytes(UTF_8));
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  private final class FormatRecords implements Records {
    private final FormatChunk chunk;
    private final Configuration conf;
    private final RecordReader<K, V> reader;
    private final ByteBuilder bytes = new ByteBuilder();
    private final DataOutputStream out = new DataOutputStream(bytes);
    private long number;
    private @Nullable K key;
    private @Nullable V value;

    FormatRecords(FormatChunk chunk, RecordReader<K, V> reader, Configuration conf) {
      this.conf = conf;
      this.chunk = chunk;
      this.reader = reader;
    }

    @Override
    public boolean next(Slice record) throws IOException, InterruptedException {
      number++;
      try {
        if (!reader.nextKeyValue()) {
          return false;
        }
      } catch (IOException | RuntimeException e) {
        throw unreadable(chunk, number, e);
      }
      key = reader.getCurrentKey();
      value = reader.getCurrentValue();
      bytes.clear();
      try {
        codec.write(pick.apply(key, value), out);
      } catch (Exception e) {
        throw bad(e.toString(), e);
      }
      bytes.viewIn(record);
      return true;
    }

    @Override
    public BadRow bad(String reason, @Nullable Throwable cause) {
      return new BadRow(chunk, number, (key + "\t" + value).getBytes(UTF_8), reason, cause);
    }

    @Override
    public long consumed() throws IOException, InterruptedException {
      return (long) (reader.getProgress() * (double) chunk.size());
    }

    @Override
    public void close() throws IOException {
      reader.close();
      chunk.requireUnchanged(conf);
    }
  }
}
