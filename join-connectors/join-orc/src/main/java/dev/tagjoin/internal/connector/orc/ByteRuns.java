package dev.tagjoin.internal.connector.orc;

import java.io.IOException;
import java.util.PrimitiveIterator;

/** Decodes run-length encoded bytes, and the bits that are stored in them. */
final class ByteRuns {
  private static final int LEAST_REPEAT = 3;

  private final OrcStream in;
  private int left;
  private boolean repeats;
  private int value;
  private int bitsLeft;

  ByteRuns(OrcStream in) {
    this.in = in;
  }

  byte nextByte() throws IOException {
    if (left == 0) {
      int header = (byte) in.readByte();
      repeats = header >= 0;
      left = repeats ? header + LEAST_REPEAT : -header;
      value = in.readByte();
    } else if (!repeats) {
      value = in.readByte();
    }
    left--;
    return (byte) value;
  }

  int nextBit() throws IOException {
    if (bitsLeft == 0) {
      nextByte();
      bitsLeft = Byte.SIZE;
    }
    return value >>> --bitsLeft & 1;
  }

  void seekByte(PrimitiveIterator.OfLong place) throws IOException {
    in.seek(place);
    left = 0;
    for (long skip = place.nextLong(); skip > 0; skip--) {
      nextByte();
    }
  }

  void seekBit(PrimitiveIterator.OfLong place) throws IOException {
    seekByte(place);
    bitsLeft = 0;
    for (long skip = place.nextLong(); skip > 0; skip--) {
      nextBit();
    }
  }
}
