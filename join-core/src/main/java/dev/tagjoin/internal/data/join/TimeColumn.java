package dev.tagjoin.internal.data.join;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.keys.KeyCodec;
import dev.tagjoin.internal.base.keys.Seconds;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.data.table.Numbers;
import dev.tagjoin.internal.data.table.Times;
import dev.tagjoin.option.KeyType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The column that an as-of join compares.
 *
 * @param times whether it holds times, which count as seconds, or else numbers
 */
record TimeColumn(int column, boolean times) implements Serializable {

  /** Tells times from numbers by the tables' date formats or else their first values. */
  static boolean holdsTimes(List<TableLayout> tables, List<Integer> columns, KeyRule keys) {
    for (int i = 0; i < tables.size(); i++) {
      TableLayout table = tables.get(i);
      if (table.options().dateFormat() != null && !keys.types().contains(KeyType.DATE)) {
        return true;
      }
    }
    for (int i = 0; i < tables.size(); i++) {
      TableLayout table = tables.get(i);
      for (List<String> row : table.firstRows()) {
        String value = row.size() == table.columns().size() ? row.get(columns.get(i)).strip() : "";
        if (Numbers.parse(value) != null) {
          return false;
        }
        if (new Times(table.options().dateFormat()).parse(value) != null) {
          return true;
        }
      }
    }
    return true;
  }

  /** Writes the value as a sort part; throws IllegalArgumentException if it is none. */
  void write(String value, Times format, ByteBuilder out) {
    BigDecimal number = times ? seconds(format.parse(value)) : Numbers.parse(value);
    if (number == null) {
      throw new IllegalArgumentException(
          "the as-of value "
              + Display.quoted(value)
              + " is not "
              + (times ? format.expected() : "a number, as the first rows' values are")
              + ".");
    }
    KeyCodec.putDecimal(out, number);
  }

  private static @Nullable BigDecimal seconds(@Nullable LocalDateTime time) {
    return time == null ? null : Seconds.since1970(time.toInstant(ZoneOffset.UTC));
  }
}
