package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;

/**
 * Reads the values of one page as they are stored: booleans and numbers into a {@link LongVector},
 * and all else into a {@link BytesVector}.
 */
interface ValueDecoder {
  /** Fills the first rows of a vector that has room for them. */
  void read(Vector into, int count);

  /** The page's array goes on for {@link PageReader#SLACK} bytes after the values. */
  static ValueDecoder of(SchemaElement leaf, Encoding encoding, Slice page) {
    // A page of nulls may lack even the header of its encoding.
    Encoding used = page.length == 0 ? Encoding.PLAIN : encoding;
    boolean isBoolean = leaf.type == org.apache.parquet.format.Type.BOOLEAN;
    checkState(used != Encoding.RLE || isBoolean, "a page has the wrong encoding");
    return switch (used) {
      case PLAIN, RLE -> isBoolean ? new BooleanDecoder(used, page) : new PlainDecoder(leaf, page);
      case DELTA_BINARY_PACKED -> new DeltaDecoder(page, PlainForm.width(leaf));
      case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
          new DeltaBytesDecoder(encoding, page, PlainForm.width(leaf));
      case BYTE_STREAM_SPLIT -> new PlainDecoder(leaf, interleave(page, PlainForm.width(leaf)));
      default ->
          throw new UnsupportedOperationException(
              "its encoding " + encoding + " is not supported. Save it with the default ones.");
    };
  }

  /** Turns a stream for each byte of the values into the plain encoding, in the same place. */
  private static Slice interleave(Slice page, int width) {
    checkState(width > 0 && page.length % width == 0, "a page has the wrong size");
    byte[] streams = page.copy();
    int count = page.length / width;
    for (int stream = 0; stream < width; stream++) {
      for (int i = 0; i < count; i++) {
        page.bytes[page.offset + i * width + stream] = streams[stream * count + i];
      }
    }
    return page;
  }
}
