package dev.tagjoin.testing;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.testing.Condition.Kind;
import dev.tagjoin.testing.DrawnTable.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Draws tables and conditions that fit each other. A table has the key {@code k}, the numbers
 * {@code n1} and {@code n2}, the times {@code t1} and {@code t2}, and the word {@code w}.
 */
public final class Draws {
  private static final long DAY = 86_400;
  private static final long NEARLY_THE_LARGEST_LONG = Long.MAX_VALUE - 400;

  /** The rows of both sides. In the last two, one row's candidates fill more than a batch. */
  private static final int[][] SIZES = {
    {260, 180}, {180, 260}, {300, 300}, {200, 200}, {12, 5000}, {5000, 12}
  };

  private final Random random;
  private final int width;
  private final long firstNumber;
  private final long firstDay;

  /** Seeds the draws with what names a test's case, and with {@code -Dseed}. */
  public Draws(Object... test) {
    random = new Random(Words.mix(Arrays.toString(test).hashCode() + Long.getLong("seed", 1)));
    width = oneOf(6, 40, 300);
    firstNumber =
        oneOf(
            0L,
            -width / 2L,
            -width / 2L,
            -700L,
            123_456_789_012L,
            oneOf(NEARLY_THE_LARGEST_LONG, Long.MIN_VALUE + 1));
    firstDay = oneOf(20_500L, -width / 2L);
  }

  /** Returns the numbers of so many rounds, or of {@code -Drepeats} times as many. */
  public static IntStream rounds(int count) {
    return IntStream.range(0, count * Integer.getInteger("repeats", 1));
  }

  public Random random() {
    return random;
  }

  @SafeVarargs
  public final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Draws the numbers of left and right rows. */
  public int[] sizes() {
    return oneOf(SIZES).clone();
  }

  /** Draws a table in which the key 1 has a third of the rows, and the other keys a few each. */
  public DrawnTable table(int rowCount) {
    Map<String, Spelling> columns = new LinkedHashMap<>();
    columns.put("k", Spelling.LONG);
    for (String name : List.of("n1", "n2")) {
      columns.put(name, numberSpelling());
    }
    for (String name : List.of("t1", "t2")) {
      columns.put(name, oneOf(Spelling.DATE, Spelling.DATE, Spelling.TIMESTAMP, Spelling.INSTANT));
    }
    columns.put("w", Spelling.WORD);
    int nullPercent = oneOf(0, 2, 15);
    List<Row> rows = new ArrayList<>();
    for (int id = 0; id < rowCount; id++) {
      Map<String, BigDecimal> values = new HashMap<>();
      columns.forEach((name, spelling) -> values.put(name, value(name, spelling)));
      columns.keySet().stream()
          .filter(name -> random.nextInt(100) < nullPercent)
          .forEach(values::remove);
      rows.add(new Row(id, values));
    }
    // An id must not tell a row's place, or ties that go by the rows' values would pass.
    Collections.shuffle(rows, random);
    return new DrawnTable(columns, rows);
  }

  private Spelling numberSpelling() {
    return Math.abs(firstNumber) >= NEARLY_THE_LARGEST_LONG
        ? oneOf(Spelling.LONG, Spelling.LONG, Spelling.WIDE_DECIMAL)
        : oneOf(
            Spelling.LONG,
            Spelling.LONG,
            Spelling.TENTHS,
            Spelling.THOUSANDTHS,
            Spelling.WIDE_DECIMAL,
            Spelling.DOUBLE);
  }

  private BigDecimal value(String column, Spelling spelling) {
    return switch (column.charAt(0)) {
      case 'k' -> BigDecimal.valueOf(random.nextInt(3) == 0 ? 1 : random.nextInt(60));
      case 'n' -> {
        BigDecimal number =
            spelling.blur(BigDecimal.valueOf(firstNumber + random.nextInt(width)), random);
        // The distance of two large numbers of opposite signs does not fit in a long.
        yield random.nextInt(10) == 0 ? number.negate() : number;
      }
      case 't' ->
          spelling.blur(BigDecimal.valueOf((firstDay + random.nextInt(width)) * DAY), random);
      default -> BigDecimal.valueOf(random.nextInt(Spelling.WORDS.size()));
    };
  }

  /** Draws one of the six comparisons. */
  public Condition comparison() {
    Kind kind =
        oneOf(Kind.EQUAL, Kind.UNEQUAL, Kind.LESS, Kind.AT_MOST, Kind.GREATER, Kind.AT_LEAST);
    String family = oneOf("n", "n", "t", "t", "w");
    return Condition.comparing(column(family), kind, column(family));
  }

  /** Draws a near of numbers, of times or in percent. */
  public Condition near() {
    return switch (random.nextInt(3)) {
      case 0 -> near("n", Kind.NUMBER, oneOf("0", "0.2", "0.5", "1", "3", "2.9999", "1E+20"));
      case 1 -> near("t", Kind.SPAN, oneOf("0", "0.001", "21600", "86400", "129600", "259200"));
      default -> near("n", Kind.PERCENT, oneOf("0", "0.5", "10", "50", "100", "150", "200"));
    };
  }

  private Condition near(String family, Kind unit, String amount) {
    return new Condition(column(family), unit, column(family), new BigDecimal(amount));
  }

  private String column(String family) {
    return family.equals("w") ? family : family + oneOf(1, 1, 2);
  }
}
