package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/**
 * Whole numbers that lie close together, as a bit for each possible one. A key's number is how many
 * smaller keys there are. That takes two bits a place, so even a large table stays in the cache.
 */
final class DenseKeyTable implements KeyTable {
  private final long least;
  // Each has the bits of 32 places in its lower half, and the number of keys before those in its
  // upper half.
  private final long[] words;
  private int size;

  DenseKeyTable(long least, int span) {
    this.least = least;
    words = new long[span / Integer.SIZE + 1];
  }

  @Override
  public void add(Vector keys, int count, int[] numbers) {
    long[] values = ((LongVector) keys).values;
    for (int row = 0; row < count; row++) {
      int place = (int) (values[row] - least);
      words[place >>> 5] |= 1L << (place & 31);
      numbers[row] = place;
    }
  }

  @Override
  public boolean seal() {
    for (int index = 0; index < words.length; index++) {
      int keys = Long.bitCount(words[index]);
      words[index] |= (long) size << Integer.SIZE;
      size += keys;
    }
    return true;
  }

  @Override
  public void renumber(int[] numbers, int from, int to) {
    long[] all = words;
    for (int index = from; index < to; index++) {
      int place = numbers[index];
      numbers[index] = numberAt(place == MISSING ? 0 : all[place >>> 5], place);
    }
  }

  @Override
  public Finder finder() {
    return this::find;
  }

  private void find(Vector keys, int count, int[] numbers) {
    long[] values = ((LongVector) keys).values;
    long[] all = words;
    long places = (long) all.length * Integer.SIZE;
    for (int row = 0; row < count; row++) {
      long place = values[row] - least;
      long word = place >= 0 && place < places ? all[(int) (place >>> 5)] : 0;
      numbers[row] = numberAt(word, (int) place);
    }
  }

  // The shift makes the key's bit the top one, with those of the smaller keys below it. A missing
  // key gives -1 without a branch.
  private static int numberAt(long word, int place) {
    int bits = (int) word << (31 - place);
    return ((int) (word >>> Integer.SIZE) + Integer.bitCount(bits) - 1) | (~bits >> 31);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long memory() {
    return (long) words.length * Long.BYTES;
  }
}
