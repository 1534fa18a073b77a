package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/**
 * Keys of bytes that are all numbers in one {@link NumberForm}, as ids mostly are. They are kept in
 * a table of whole numbers. Any other bytes, such as {@code 007}, equal none of them.
 */
final class ParsedKeyTable implements KeyTable {
  private final NumberForm form;
  private final KeyTable wholes;
  private final LongVector added = new LongVector(Layout.WHOLE);

  ParsedKeyTable(NumberForm form, KeyTable wholes) {
    this.form = form;
    this.wholes = wholes;
  }

  @Override
  public void add(Vector keys, int count, int[] numbers) {
    wholes.add(form.parse((BytesVector) keys, count, added), count, numbers);
  }

  @Override
  public boolean seal() {
    return wholes.seal();
  }

  @Override
  public void renumber(int[] numbers, int from, int to) {
    wholes.renumber(numbers, from, to);
  }

  @Override
  public Finder finder() {
    Finder finder = wholes.finder();
    LongVector parsed = new LongVector(Layout.WHOLE);
    return (keys, count, numbers) ->
        finder.find(form.parse((BytesVector) keys, count, parsed), count, numbers);
  }

  @Override
  public int size() {
    return wholes.size();
  }

  @Override
  public long memory() {
    return wholes.memory();
  }
}
