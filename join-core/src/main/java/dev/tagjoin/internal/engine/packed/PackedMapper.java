package dev.tagjoin.internal.engine.packed;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.plan.Sizes;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.engine.hold.Frames;
import dev.tagjoin.internal.engine.shuffle.Payload;
import dev.tagjoin.internal.engine.shuffle.Router;
import dev.tagjoin.internal.engine.task.Task;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;

/** Packs rows into a block for each bucket, and tags the blocks. */
public final class PackedMapper extends Mapper<NullWritable, NullWritable, TaggedKey, Payload> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          BlockShuffle blocks = new BlockShuffle(task.mainStep().plan().sizes(), context);
          new Router(task, blocks).routeAll();
          blocks.flushAll();
        });
  }

  private static final class BlockShuffle implements Router.Shuffle {
    private final MapContext<?, ?, TaggedKey, Payload> context;
    private final int reducers;
    private final int blockSize;
    private final byte[] blocks;
    private final int[] lengths;
    private final KeyWriter bucketKey = new KeyWriter();
    private final TaggedKey key = new TaggedKey();
    private final Payload payload = new Payload();
    private final ByteBuilder oversized = new ByteBuilder();
    private int tag;

    BlockShuffle(Sizes sizes, MapContext<?, ?, TaggedKey, Payload> context) {
      this.context = context;
      reducers = sizes.reducers();
      blockSize = sizes.blockSize();
      lengths = new int[sizes.buckets()];
      blocks = new byte[Math.multiplyExact(lengths.length, blockSize)];
    }

    @Override
    public void start(int source, int partTag) throws IOException, InterruptedException {
      if (partTag != tag) {
        flushAll();
        tag = partTag;
      }
    }

    @Override
    public void send(InputRow row, long place, int bucket)
        throws IOException, InterruptedException {
      int size = Frames.maxSize(row.key, row.value);
      if (size > blockSize - lengths[bucket]) {
        if (size > blockSize) {
          oversized.clear();
          Frames.append(oversized, row.key, row.value);
          emit(bucket, oversized.array(), 0, oversized.length());
          return;
        }
        flush(bucket);
      }
      int start = bucket * blockSize;
      lengths[bucket] = Frames.write(blocks, start + lengths[bucket], row.key, row.value) - start;
    }

    void flushAll() throws IOException, InterruptedException {
      for (int bucket = 0; bucket < lengths.length; bucket++) {
        flush(bucket);
      }
    }

    private void flush(int bucket) throws IOException, InterruptedException {
      if (lengths[bucket] > 0) {
        emit(bucket, blocks, bucket * blockSize, lengths[bucket]);
        lengths[bucket] = 0;
      }
    }

    private void emit(int bucket, byte[] bytes, int offset, int length)
        throws IOException, InterruptedException {
      context.write(
          key.set(bucketKey.clear().putLong(bucket), tag),
          payload.set(bytes, offset, length, bucket % reducers));
    }
  }
}
