package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/** A hash table of whole numbers. */
final class LongKeyTable implements KeyTable {
  private static final int[] NO_TAILS = new int[Batch.MAX_ROWS];

  private final Slots slots;
  private final Slots.Search adding;

  LongKeyTable(int mostKeys) {
    slots = new Slots(mostKeys);
    adding = slots.new Search();
  }

  @Override
  public void add(Vector keys, int count, int[] numbers) {
    long[] values = ((LongVector) keys).values;
    slots.reserve(count);
    adding.locate(values, NO_TAILS, count);
    for (int row = 0; row < count; row++) {
      int slot = slots.seek(adding.homes[row], values[row], 0);
      numbers[row] =
          slots.number(slot) == MISSING ? slots.fill(slot, values[row], 0) : slots.number(slot);
    }
  }

  @Override
  public Finder finder() {
    Slots.Search search = slots.new Search();
    return (keys, count, numbers) ->
        search.find(((LongVector) keys).values, NO_TAILS, count, numbers);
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
