package dev.tagjoin.internal.operator.fold;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matches;
import dev.tagjoin.internal.operator.VectorName;
import dev.tagjoin.internal.tally.Changes;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The vectors in which an operator of changes gets its rows and writes them.
 *
 * @param table the table's vectors, which are also those of the result
 * @param encoding null unless the rows are written as delimited text
 * @param rowId null unless the rows without a change stay where they are, and the others are
 *     deleted by this id
 * @param wholeRow null unless the rows are written as whole objects of JSON
 */
public record RowLayout(
    List<VectorName> table,
    List<VectorName> changes,
    @Nullable RowEncoding encoding,
    @Nullable VectorName rowId,
    @Nullable VectorName wholeRow)
    implements Serializable {
  /** The table's number among the operator's sources. */
  public static final int TABLE = 0;

  /** The changes' number among the operator's sources. */
  public static final int CHANGES = 1;

  /** Returns a vector's place in a batch of the table's vectors and then the changes', or -1. */
  public int placeOf(@Nullable VectorName vector) {
    return vector == null
        ? -1
        : Iterables.indexOf(Iterables.concat(table, changes), vector::equals);
  }

  /** Returns for each vector of the table its index among the rules' columns, or -1. */
  int[] columnsIn(ChangeRules rules) {
    List<VectorName> stored = rules.columns().stream().map(ChangeRules.Column::inTable).toList();
    return table.stream().mapToInt(stored::indexOf).toArray();
  }

  /** Returns what takes the table's rows that no change touches. It counts them too. */
  public Matches collectUntouched(MatchOutput output) {
    return output.collect(
        1,
        (rows, origin) -> {
          output.tally().changes.count(Changes.Kind.UNTOUCHED, rows.size);
          if (rowId == null) {
            output.write(rows, origin);
          }
        });
  }
}
