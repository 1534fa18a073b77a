package dev.tagjoin.internal.exchange.packed;

import dev.tagjoin.internal.buildside.Frames;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.internal.exchange.shuffle.Router;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.InputRow;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.key.KeyPartitioner;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import java.util.stream.IntStream;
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
          BlockShuffle blocks = new BlockShuffle(task.mainStep(), context);
          task.context().memory().charge(blocks.blocks.length);
          new Router(task, blocks).routeAll();
          blocks.flushAll();
        });
  }

  private static final class BlockShuffle implements Router.Shuffle {
    private static final int CACHE_LINE = 64;

    private final MapContext<?, ?, TaggedKey, Payload> context;
    private final int[] labels;
    private final int blockSize;
    private final int stride;
    private final byte[] blocks;
    private final int[] lengths;
    private final KeyWriter bucketKey = new KeyWriter();
    private final TaggedKey key = new TaggedKey();
    private final Payload payload = new Payload();
    private final ByteBuilder oversized = new ByteBuilder();
    private final int buckets;
    private int tag;
    // The sources of a mixed input take turns row by row, so each has blocks of its own.
    private int firstBlock;

    BlockShuffle(PlannedStep step, MapContext<?, ?, TaggedKey, Payload> context) {
      this.context = context;
      Sizes sizes = step.exchange().sizes();
      int lanes = step.join().hasMixedInput() ? step.join().size() : 1;
      labels = labelsOf(sizes);
      buckets = sizes.buckets();
      blockSize = sizes.blockSize() / lanes;
      lengths = new int[buckets * lanes];
      // Blocks fill at the same pace. A power of two apart, their ends would compete for a few sets
      // of the cache.
      stride = blockSize + CACHE_LINE;
      blocks = new byte[Math.multiplyExact(lengths.length, stride)];
    }

    /**
     * Returns a key for each bucket that the {@link KeyPartitioner} sends to the bucket's reducer.
     * Hashing the buckets' own numbers would load the reducers unevenly.
     */
    private int[] labelsOf(Sizes sizes) {
      KeyPartitioner<Payload> partitioner = new KeyPartitioner<>();
      int[] all = new int[sizes.buckets()];
      int[] nextBucket = IntStream.range(0, sizes.reducers()).toArray();
      for (int label = 0, missing = all.length; missing > 0; label++) {
        int reducer =
            partitioner.getPartition(
                key.set(bucketKey.clear().putLong(label), 0), payload, sizes.reducers());
        if (nextBucket[reducer] < all.length) {
          all[nextBucket[reducer]] = label;
          nextBucket[reducer] += sizes.reducers();
          missing--;
        }
      }
      return all;
    }

    @Override
    public void start(int source) throws IOException, InterruptedException {
      if (lengths.length > buckets) {
        firstBlock = source * buckets;
      } else if (source != tag) {
        flushAll();
      }
      tag = source;
    }

    @Override
    public void send(InputRow row, long place, int bucket)
        throws IOException, InterruptedException {
      int size = Frames.maxSize(row.key, row.value);
      int block = firstBlock + bucket;
      if (size > blockSize - lengths[block]) {
        if (size > blockSize) {
          oversized.clear();
          Frames.append(oversized, row.key, row.value);
          emit(block, oversized.array(), 0, oversized.length());
          return;
        }
        flush(block);
      }
      int start = block * stride;
      lengths[block] = Frames.write(blocks, start + lengths[block], row.key, row.value) - start;
    }

    void flushAll() throws IOException, InterruptedException {
      for (int block = 0; block < lengths.length; block++) {
        flush(block);
      }
    }

    private void flush(int block) throws IOException, InterruptedException {
      if (lengths[block] > 0) {
        emit(block, blocks, block * stride, lengths[block]);
        lengths[block] = 0;
      }
    }

    private void emit(int block, byte[] bytes, int offset, int length)
        throws IOException, InterruptedException {

      context.write(
          key.set(
              bucketKey.clear().putLong(labels[block % buckets]),
              lengths.length > buckets ? block / buckets : tag),
          payload.set(bytes, offset, length));
    }
  }
}
