package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.memory.MemoryAccount;
import java.util.List;
import java.util.Set;

/**
 * What a reader of a part is asked for. Columns are indexes in its own schema.
 *
 * @param columns those whose cells will be asked for, ascending; there may be none
 * @param ranges rules out stretches of rows by their statistics. A reader need not ask it.
 * @param memory the bytes that the reader may hold
 */
public record Scan(List<Integer> columns, RangeTest ranges, Text text, long memory) {
  /** Creates a scan that the client makes. */
  public Scan(List<Integer> columns, RangeTest ranges) {
    this(columns, ranges, Text.PLAIN, MemoryAccount.ofClient().reserveForReader());
  }

  /**
   * What only a reader of delimited text is asked for.
   *
   * @param bareAsString the columns in which an empty field without quotes is the empty string, and
   *     not null
   * @param runs the runs that it {@linkplain StoredPart#copies copies}, each into a further vector
   */
  public record Text(Set<Integer> bareAsString, List<TextRun> runs) {
    public static final Text PLAIN = new Text(Set.of(), List.of());
  }

  /** Tells from a column's least and greatest cell whether a row between them could be wanted. */
  public interface RangeTest {
    RangeTest ANY = (column, least, greatest) -> true;

    /** Text and bytes are ordered as unsigned bytes, and all else by value. */
    boolean mayHold(int column, Slice least, Slice greatest);
  }
}
