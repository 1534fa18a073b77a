package dev.tagjoin.internal.operator.fold;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Collections2;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.testing.Specs;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A change is its order and its cells, as in {@code 2:a_}, where _ is null. A delete has no cells.
 */
class KeyHistoryTest {
  @ParameterizedTest
  @CsvSource({
    "false, 5:ab, '', ab",
    "false, 5:ab, 6:cd 7:e_, e_",
    "false, 5:ab, 4:cd 4:, ab",
    "false, 5:ab, 5:cd, cd",
    "false, 5:ab, 6:cd 7:, gone",
    "false, , 1: 2:cd 2:cd, cd",
    "false, , 1:ab 1:cd 2:ef, ef",
    "false, , 2:ab 2:cd, tie",
    "false, , 2:ab 2:, tie",
    "true, 5:ab, 6:c_ 7:__, cb",
    "true, 5:ab, 6:cd 7: 8:_e, _e",
    "true, 5:ab, 6:c_ 6:d_ 7:e_, eb",
    "true, 5:ab, 6:c_ 6:d_ 7:_e, tie",
    "true, 5:ab, 6:c_ 6: 7:_e, tie"
  })
  void theOrderOfArrivalNeverCounts(
      boolean keepsOnNull, @Nullable String row, String changes, String expected) {
    for (List<String> arrival :
        Collections2.permutations(Splitter.on(' ').omitEmptyStrings().splitToList(changes))) {
      KeyHistory history =
          new KeyHistory(
              List.of(Type.STRING, Type.STRING),
              keepsOnNull,
              row == null ? null : cells(row),
              row == null ? null : order(row));
      arrival.forEach(change -> history.add(order(change), cells(change)));

      assertThat(result(history)).as("%s", arrival).isEqualTo(expected);
    }
  }

  private static Slice order(String change) {
    return Specs.bytes(change.charAt(0));
  }

  private static List<@Nullable Slice> cells(String change) {
    return change
        .chars()
        .skip(2)
        .mapToObj(cell -> cell == '_' ? null : Specs.bytes((char) cell))
        .toList();
  }

  private static String result(KeyHistory history) {
    try {
      List<@Nullable Slice> row = history.result();
      return row == null
          ? "gone"
          : row.stream()
              .map(cell -> cell == null ? "_" : cell.text())
              .collect(Collectors.joining());
    } catch (KeyHistory.Tie tie) {
      return "tie";
    }
  }
}
