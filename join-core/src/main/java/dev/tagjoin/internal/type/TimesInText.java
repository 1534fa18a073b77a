package dev.tagjoin.internal.type;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.Ordinals;

/** Gives the dates and times among a column's texts one spelling and one zone, in one thread. */
final class TimesInText {
  private static final int SHORTEST = 6;
  private static final int LONGEST = 64;

  private final Times times;
  private final Zone zone;
  private final boolean hasPattern;
  private final ByteBuilder ordinal = new ByteBuilder();

  TimesInText(Operand column) {
    times = column.times();
    zone = new Zone(column.zone());
    hasPattern = column.dateFormat() != null;
  }

  /** Points the view of a date at its ISO-8601 text, and that of a time at its text in UTC. */
  void respell(Slice text) {
    if (!mayBeTime(text)) {
      return;
    }
    boolean hasClock = Words.indexOf(text.bytes, text.offset, text.end(), ':') < text.end();
    ordinal.clear();
    if (times.putOrdinal(text, zone, hasClock ? Form.INSTANT : Form.LOCAL_TIME, ordinal)) {
      text.set(Slice.of(Domain.TIME.show(Ordinals.decode(ordinal.array(), 0))));
    }
  }

  /** A parser that fails is slow, so it sees only text with a day, a month and a year to read. */
  private boolean mayBeTime(Slice text) {
    if (text.length < SHORTEST || text.length > LONGEST) {
      return false;
    }
    int numbers = 0;
    int letters = 0;
    boolean inNumber = false;
    for (int at = text.offset; at < text.end(); at++) {
      boolean isDigit = text.bytes[at] >= '0' && text.bytes[at] <= '9';
      numbers += isDigit && !inNumber ? 1 : 0;
      letters += text.bytes[at] < 0 || text.bytes[at] >= 'A' ? 1 : 0;
      inNumber = isDigit;
    }
    return numbers >= 3
        || (numbers == 2 && letters >= 3)
        || (hasPattern && numbers > 0 && letters == 0);
  }
}
