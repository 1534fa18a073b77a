package dev.tagjoin.internal.columnar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReservationTest {
  private static final int BATCH = 500;
  private static final int ROWS = 24 * BATCH;
  private static final HeldColumns.Budget AMPLE = new HeldColumns.Budget(1 << 30, 1 << 30);

  /** Has a long, a string or null for each row's number, and is coded below a row. */
  private record Column(Layout layout, IntFunction<Object> values, int codedBelow) {
    Vector vector(int first) {
      VectorBuilder out = new VectorBuilder(layout);
      for (int row = first; row < first + BATCH; row++) {
        Object value = values.apply(row);
        if (value instanceof Long number) {
          out.addLong(number);
        } else {
          out.add(value == null ? null : Slice.of((String) value));
        }
      }
      if (first >= codedBelow) {
        return out.build();
      }
      DictionaryVector coded = new DictionaryVector().reserve(BATCH);
      for (int row = 0; row < BATCH; row++) {
        coded.ids[row] = values.apply(first + row) == null ? DictionaryVector.NULL : row;
      }
      return coded.use(out.build(), BATCH);
    }
  }

  private static final Column NUMBER = new Column(Layout.WHOLE, row -> (long) row, 0);

  /** Returns a column whose values change their size, and gain nulls, at some row. */
  private static Column randomColumn(Random random) {
    int turn = random.nextInt(2 * ROWS);
    int nullsFrom = random.nextBoolean() ? 0 : random.nextInt(2 * ROWS);
    int[] sizes = {random.nextInt(9), random.nextInt(9)};
    int spread = random.nextBoolean() ? 1 : 40;
    long salt = random.nextLong();
    boolean isText = random.nextBoolean();
    IntFunction<Object> values =
        row -> {
          long bits = Words.mix(row + salt);
          int size = sizes[row < turn ? 0 : 1];
          if (row >= nullsFrom && bits % 7 == 0) {
            return null;
          }
          return isText
              ? Long.toString(bits & 0xFF | 0x100).repeat(20).substring(0, size + row % spread)
              : (Object) (size == 0 ? 0 : bits >> (Long.SIZE - Byte.SIZE * size));
        };
    return isText
        ? new Column(Layout.BYTES, values, random.nextBoolean() ? 0 : random.nextInt(2 * ROWS))
        : new Column(Layout.WHOLE, values, 0);
  }

  private static HeldColumns hold(
      List<Column> columns, int expected, HeldColumns.Budget budget, int threads)
      throws IOException {
    HeldColumns held = new HeldColumns(columns.stream().map(Column::layout).toList(), expected);
    held.planRoom(1, budget);
    Parallel.map(
        IntStream.range(0, threads).boxed().toList(),
        thread -> {
          for (int first = thread * BATCH; first < ROWS; first += threads * BATCH) {
            Batch batch = new Batch(columns.size());
            batch.size = BATCH;
            for (int column = 0; column < columns.size(); column++) {
              batch.columns[column] = columns.get(column).vector(first);
            }
            held.add(batch);
          }
          return null;
        });
    held.seal();
    return held;
  }

  private static Object valueIn(Vector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    return vector instanceof LongVector longs
        ? (Object) longs.values[row]
        : vector.cell(row, new Slice()).text();
  }

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsKeepTheirValuesWhenTheFirstOnesMislead(int seed) throws IOException {
    Random random = new Random(seed);
    List<Column> columns = new ArrayList<>(List.of(NUMBER));
    for (int count = 2 + random.nextInt(12); count > 0; count--) {
      columns.add(randomColumn(random));
    }
    HeldColumns.Budget budget = seed % 4 == 0 ? new HeldColumns.Budget(200_000, 400_000) : AMPLE;
    HeldColumns held = hold(columns, random.nextInt(2 * ROWS), budget, 1 + seed % 3);
    held.settleRecords(random.nextBoolean() ? 0 : 1 << 30);
    if (seed % 5 == 0) {
      int[] slots = IntStream.range(0, ROWS).map(row -> ROWS - 1 - row).toArray();
      held.pack(0, 1, slots, held.pack(1, held.width(), slots, seed % 2 << 20));
    }

    List<Integer> numbers = new ArrayList<>();
    held.new Reader()
        .forEach(
            batch -> {
              long[] own = ((LongVector) batch.columns[0]).values;
              for (int column = 1; column < columns.size(); column++) {
                List<Object> found = new ArrayList<>();
                List<Object> given = new ArrayList<>();
                for (int row = 0; row < batch.size; row++) {
                  found.add(valueIn(batch.columns[column], row));
                  given.add(columns.get(column).values().apply((int) own[row]));
                }
                assertThat(found).as("column " + column).isEqualTo(given);
              }
              IntStream.range(0, batch.size).forEach(row -> numbers.add((int) own[row]));
            });
    assertThat(numbers.stream().sorted().toList())
        .isEqualTo(IntStream.range(0, ROWS).boxed().toList());
  }

  private static byte[] arrayOf(HeldColumns held, int column) {
    return ((BytesVector) held.new Reader().range(column, 0, 1)).bytes;
  }

  @Test
  void aWideRowHasItsShortTextsInOneRecord() throws IOException {
    Column code = new Column(Layout.BYTES, row -> "c" + (100_000 + row), 0);

    HeldColumns wide = hold(List.of(NUMBER, code, code, code, code), ROWS, AMPLE, 1);
    HeldColumns narrow = hold(List.of(NUMBER, code, code), ROWS, AMPLE, 1);

    assertThat(arrayOf(wide, 1)).isSameAs(arrayOf(wide, 4));
    // Each text takes one byte for its length, seven of its own, and one to spare.
    assertThat(wide.memory()).isEqualTo(ROWS * (2 + 4 * (1 + 7L + 1)));
    assertThat(arrayOf(narrow, 1)).isNotSameAs(arrayOf(narrow, 2));
  }

  @Test
  void aTextThatGainsOnePlaceStaysInItsRecord() throws IOException {
    Column position = new Column(Layout.BYTES, row -> Integer.toString(995_000 + row), 0);

    HeldColumns held =
        hold(List.of(NUMBER, position, position, position, position), ROWS, AMPLE, 1);

    assertThat(arrayOf(held, 1)).isSameAs(arrayOf(held, 4));
  }

  @Test
  void outgrownRecordsTakeNoMemoryThatCannotBeSpared() throws IOException {
    Column longer = new Column(Layout.BYTES, row -> row == ROWS - 1 ? "1234567890" : "12345678", 0);
    Column shorter = new Column(Layout.BYTES, row -> row < 2000 ? "x".repeat(60) : "", 0);
    Column greater = new Column(Layout.WHOLE, row -> row < 5000 ? 1L << 40 : 1L << 50, 0);
    List<Column> columns = List.of(NUMBER, longer, longer, longer, shorter, greater);
    long inColumns = 3 * (12L * ROWS + 2) + 2000 * 60 + (2 + 4 + 7L) * ROWS;

    HeldColumns held = hold(columns, ROWS, AMPLE, 1);
    assertThat(held.memory()).isEqualTo(inColumns);
    held.settleRecords(1 << 30);
    assertThat(held.memory()).isGreaterThan(inColumns + 3 * 8L * ROWS);
    held.settleRecords(1000);
    assertThat(held.memory()).isEqualTo(inColumns);
    assertThat(arrayOf(held, 4).length).isLessThan(130_000);
  }

  @Test
  void longFirstValuesReserveNoMoreThanTheBudgetSays() throws IOException {
    Column text = new Column(Layout.BYTES, row -> row < 2000 ? "x".repeat(1000) : "", 0);

    HeldColumns held =
        hold(List.of(NUMBER, text), ROWS, new HeldColumns.Budget(3 << 20, 1 << 30), 1);

    assertThat(arrayOf(held, 1).length).isBetween(2_000_000, 4 << 20);
  }
}
