package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/** A hash table of whole numbers. */
final class LongKeyTable implements KeyTable {
  private final Slots slots;
  private final int[] addedHomes = new int[Batch.MAX_ROWS];

  LongKeyTable(int expectedRows) {
    slots = new Slots(expectedRows);
  }

  @Override
  public void add(Vector keys, int count, int[] numbers) {
    long[] values = ((LongVector) keys).values;
    slots.reserve(count);
    locate(values, count, addedHomes, numbers);
    for (int row = 0; row < count; row++) {
      int slot = slots.seek(addedHomes[row], values[row], 0);
      numbers[row] =
          slots.number(slot) == MISSING ? slots.fill(slot, values[row], 0) : slots.number(slot);
    }
  }

  private void locate(long[] values, int count, int[] homes, int[] scratch) {
    for (int row = 0; row < count; row++) {
      homes[row] = slots.home(values[row], 0);
    }
    slots.warm(homes, count, scratch);
  }

  @Override
  public Finder finder() {
    int[] homes = new int[Batch.MAX_ROWS];
    return (keys, count, numbers) -> {
      long[] values = ((LongVector) keys).values;
      locate(values, count, homes, numbers);
      for (int row = 0; row < count; row++) {
        numbers[row] = slots.number(slots.seek(homes[row], values[row], 0));
      }
    };
  }

  @Override
  public int size() {
    return slots.size();
  }

  @Override
  public long memory() {
    return slots.memory();
  }
}
