package dev.tagjoin.bench.micro;

import dev.tagjoin.internal.buildside.Frames;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.key.KeyWriter;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.Writable;

/** The {@code packed} strategy's records: a block of frames for each bucket and source. */
final class PackedFormat extends TaggedKeyFormat {
  private static final int BUCKETS = 16;

  private final ByteBuilder[][] blocksByTag = new ByteBuilder[2][BUCKETS];
  private final KeyWriter bucketKey = new KeyWriter();
  private final Slice rowKey = new Slice();
  private final Slice rowText = new Slice();

  PackedFormat() {
    for (ByteBuilder[] blocks : blocksByTag) {
      Arrays.setAll(blocks, bucket -> new ByteBuilder());
    }
  }

  @Override
  public void write(List<SampleRow> rows, DataOutput out) throws IOException {
    for (SampleRow row : rows) {
      int bucket = view(row);
      Frames.append(blocksByTag[tagOf(row)][bucket], rowKey, rowText);
    }
    for (int tag = 0; tag < blocksByTag.length; tag++) {
      for (int bucket = 0; bucket < BUCKETS; bucket++) {
        ByteBuilder block = blocksByTag[tag][bucket];
        blockKey(bucket, tag).write(out);
        payload.set(block.array(), 0, block.length()).write(out);
        block.clear();
      }
    }
  }

  @Override
  int rowBytes(Slice block) {
    int total = 0;
    int at = block.offset;
    while (at < block.end()) {
      at = Frames.read(block.bytes, at, rowKey, rowText);
      total += rowText.length;
    }
    return total;
  }

  @Override
  public Writable keyOf(SampleRow row) {
    return blockKey(view(row), tagOf(row));
  }

  private Writable blockKey(int bucket, int tag) {
    return key.set(bucketKey.clear().putLong(bucket), tag);
  }

  /** Points the views at a row and at the key that ends it, and returns its bucket. */
  private int view(SampleRow row) {
    rowText.set(row.text().getBytes(), 0, row.text().getLength());
    rowKey.set(rowText.bytes, rowText.end() - row.key().getLength(), row.key().getLength());
    return Words.place(rowKey.hash(), BUCKETS);
  }
}
