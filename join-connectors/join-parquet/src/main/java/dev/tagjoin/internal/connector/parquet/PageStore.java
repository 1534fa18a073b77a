package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;

/**
 * Compresses the pages of a row group and holds them until it ends. All columns append to one list
 * of blocks, which the next group uses again.
 */
final class PageStore {
  private static final int SMALL_BLOCK = 1 << 17;

  // Java's collector copies small arrays that live long, and leaves large ones in place. This size
  // fills whole regions of its heap, with the array's header.
  private static final int LARGE_BLOCK = (1 << 22) - 64;

  /**
   * A row group that is smaller than so many large blocks gets only small ones, which waste less.
   */
  private static final long LEAST_LARGE_BLOCKS = 8;

  /** A file of a few rows should not pay for a large block, so this many small ones come first. */
  private static final long FIRST_BLOCKS = 32;

  final CompressionCodec codec;

  /** Where a column puts a page together. */
  final ByteBuilder content = new ByteBuilder();

  private final ByteBuilder compressed = new ByteBuilder();
  private final ByteBuilder head = new ByteBuilder();
  private final List<byte[]> blocks = new ArrayList<>();
  private final long inSmallBlocks;
  private long size;

  /** A page's place in the store. Both sizes include its header. */
  record Page(long start, int storedSize, int plainSize) {}

  /** {@code mostBytes} is about the size at which a row group ends. */
  PageStore(CompressionCodec codec, long mostBytes) {
    this.codec = codec;
    inSmallBlocks =
        mostBytes < LEAST_LARGE_BLOCKS * LARGE_BLOCK ? Long.MAX_VALUE : FIRST_BLOCKS * SMALL_BLOCK;
  }

  /** Completes the header, and moves {@link #content} into the store. */
  Page add(PageHeader header) throws IOException {
    PageCodecs.compress(codec, content, compressed);
    return store(header);
  }

  /**
   * Stores a page by the quick way to the codec's format. For Snappy the page must end in plain
   * longs, from {@code first} on.
   */
  Page addQuickly(PageHeader header, int first) {
    compressQuickly(first);
    return store(header);
  }

  /**
   * Compresses {@link #content} by the quick way, and returns the size that it would be stored in.
   */
  int compressQuickly(int first) {
    if (codec == CompressionCodec.ZSTD) {
      PageCodecs.compressQuickly(content, compressed);
    } else {
      SnappyLongs.compress(content, first, compressed);
    }
    return compressed.length();
  }

  private Page store(PageHeader header) {
    header.plainSize = content.length();
    header.storedSize = compressed.length();
    header.checksum = PageCodecs.checksum(compressed.array(), 0, compressed.length());
    head.clear();
    header.write(head);
    Page page = new Page(size, head.length() + header.storedSize, head.length() + header.plainSize);
    append(head);
    append(compressed);
    content.clear();
    return page;
  }

  private void append(ByteBuilder bytes) {
    for (int done = 0; done < bytes.length(); ) {
      if (blockOf(size) == blocks.size()) {
        blocks.add(new byte[size < inSmallBlocks ? SMALL_BLOCK : LARGE_BLOCK]);
      }
      byte[] block = blocks.get(blockOf(size));
      int at = offsetOf(size);
      int length = Math.min(bytes.length() - done, block.length - at);
      System.arraycopy(bytes.array(), done, block, at, length);
      done += length;
      size += length;
    }
  }

  void writeTo(Page page, OutputStream out) throws IOException {
    long end = page.start() + page.storedSize();
    for (long next = page.start(); next < end; ) {
      byte[] block = blocks.get(blockOf(next));
      int at = offsetOf(next);
      int length = (int) Math.min(end - next, block.length - at);
      out.write(block, at, length);
      next += length;
    }
  }

  private int blockOf(long place) {
    return (int)
        (Math.min(place, inSmallBlocks) / SMALL_BLOCK
            + Math.max(0, place - inSmallBlocks) / LARGE_BLOCK);
  }

  private int offsetOf(long place) {
    return (int)
        (place < inSmallBlocks ? place % SMALL_BLOCK : (place - inSmallBlocks) % LARGE_BLOCK);
  }

  long size() {
    return size;
  }

  void clear() {
    size = 0;
  }
}
