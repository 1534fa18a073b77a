package dev.tagjoin.internal.connector.orc;

import dev.tagjoin.internal.bytes.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.PrimitiveIterator;

/** Decodes both versions of ORC's run-length encoding of integers. */
final class IntegerRuns {
  private static final int LONGEST_RUN = 512;
  private static final int LEAST_REPEAT = 3;
  private static final int MOST_PATCHES = 31;
  private static final int[] WIDE_WIDTHS = {26, 28, 30, 32, 40, 48, 56, 64};
  private static final int NARROW_WIDTHS = 24;

  private final OrcStream in;
  private final boolean signed;
  private final int version;
  private final long[] run = new long[LONGEST_RUN];
  private int size;
  private int used;

  IntegerRuns(OrcStream in, boolean signed, int version) {
    this.in = in;
    this.version = version;
    this.signed = signed;
  }

  static long fromZigzag(long value) {
    return value >>> 1 ^ -(value & 1);
  }

  long next() throws IOException {
    if (used == size) {
      readRun();
    }
    return run[used++];
  }

  void read(long[] into, int count) throws IOException {
    for (int done = 0; done < count; ) {
      if (used == size) {
        readRun();
      }
      int some = Math.min(count - done, size - used);
      System.arraycopy(run, used, into, done, some);
      used += some;
      done += some;
    }
  }

  void seek(PrimitiveIterator.OfLong place) throws IOException {
    in.seek(place);
    used = size;
    for (long skip = place.nextLong(); skip > 0; skip--) {
      next();
    }
  }

  private void readRun() throws IOException {
    int header = in.readByte();
    used = 0;
    if (version == 1) {
      readFirstVersion((byte) header);
    } else if (header >>> 6 == 0) {
      size = (header & 7) + LEAST_REPEAT;
      Arrays.fill(run, 0, size, decoded(readBigEndian((header >>> 3) + 1)));
    } else {
      size = ((header & 1) << Byte.SIZE | in.readByte()) + 1;
      int widthCode = header >>> 1 & 0x1F;
      switch (header >>> 6) {
        case 1 -> readDirect(widthOf(widthCode));
        case 2 -> readPatched(widthOf(widthCode));
        default -> readDeltas(widthCode == 0 ? 0 : widthOf(widthCode));
      }
    }
  }

  private void readFirstVersion(int header) throws IOException {
    size = header < 0 ? -header : header + LEAST_REPEAT;
    int step = header < 0 ? 0 : (byte) in.readByte();
    for (int index = 0; index < size; index++) {
      run[index] = header < 0 || index == 0 ? decoded(in.readVarint()) : run[index - 1] + step;
    }
  }

  private void readDirect(int width) throws IOException {
    unpack(run, 0, size, width);
    for (int index = 0; signed && index < size; index++) {
      run[index] = fromZigzag(run[index]);
    }
  }

  private void readDeltas(int width) throws IOException {
    run[0] = decoded(in.readVarint());
    long step = fromZigzag(in.readVarint());
    if (width == 0) {
      for (int index = 1; index < size; index++) {
        run[index] = run[index - 1] + step;
      }
      return;
    }
    run[1] = run[0] + step;
    unpack(run, 2, size - 2, width);
    for (int index = 2; index < size; index++) {
      run[index] = step < 0 ? run[index - 1] - run[index] : run[index - 1] + run[index];
    }
  }

  private void readPatched(int width) throws IOException {
    int third = in.readByte();
    int fourth = in.readByte();
    int baseBytes = (third >>> 5) + 1;
    int patchWidth = widthOf(third & 0x1F);
    int entryWidth = patchWidth + (fourth >>> 5) + 1;
    long[] patches = new long[fourth & MOST_PATCHES];
    long signBit = 1L << (baseBytes * Byte.SIZE - 1);
    long stored = readBigEndian(baseBytes);
    long base = (stored & signBit) == 0 ? stored : -(stored & ~signBit);
    unpack(run, 0, size, width);
    unpack(patches, 0, patches.length, paddedWidth(entryWidth));
    int place = 0;
    for (long patch : patches) {
      place += (int) (patch >>> patchWidth);
      run[place] |= (patch & ((1L << patchWidth) - 1)) << width;
    }
    for (int index = 0; index < size; index++) {
      run[index] += base;
    }
  }

  /** Values are packed from the highest bit down. Widths over 32 are whole bytes. */
  private void unpack(long[] into, int from, int count, int width) throws IOException {
    if (count < 0) {
      throw new IOException("a run is too short for its deltas");
    }
    int offset = in.take((count * width + 7) >>> 3);
    byte[] bytes = in.bytes();
    for (int index = 0, bit = 0; index < count; index++, bit += width) {
      long word = Long.reverseBytes(Words.longAt(bytes, offset + (bit >>> 3)));
      into[from + index] = word << (bit & 7) >>> (Long.SIZE - width);
    }
  }

  private long readBigEndian(int count) throws IOException {
    int offset = in.take(count);
    return Long.reverseBytes(Words.longAt(in.bytes(), offset)) >>> (Long.SIZE - count * Byte.SIZE);
  }

  private long decoded(long value) {
    return signed ? fromZigzag(value) : value;
  }

  private static int widthOf(int code) {
    return code < NARROW_WIDTHS ? code + 1 : WIDE_WIDTHS[code - NARROW_WIDTHS];
  }

  private static int paddedWidth(int bits) throws IOException {
    if (bits > Long.SIZE) {
      throw new IOException("a patch is wider than a long");
    }
    int code = Math.min(bits - 1, NARROW_WIDTHS);
    while (widthOf(code) < bits) {
      code++;
    }
    return widthOf(code);
  }
}
