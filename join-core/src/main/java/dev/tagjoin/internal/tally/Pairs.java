package dev.tagjoin.internal.tally;

import dev.tagjoin.internal.bytes.ByteKey;
import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a task has counted in pairing rows one to one. Those of all tasks add up. */
public final class Pairs implements Serializable {
  /** So many leftovers of each side are kept, from the start of its input. */
  private static final int KEPT = 2048;

  private static final long serialVersionUID = 1;

  public long made;
  public long ties;

  /** Has each side's first leftovers by their places. */
  private final List<TreeMap<Long, Leftover>> leftovers = List.of(new TreeMap<>(), new TreeMap<>());

  /**
   * A row that no rule paired.
   *
   * @param shown the text of the columns that a report shows
   * @param values its value for each key column and each test of each rule, as they are compared
   */
  public record Leftover(List<@Nullable String> shown, List<@Nullable ByteKey> values)
      implements Serializable {}

  /** Returns whether a side's leftover with this place would be kept. */
  public boolean wants(int source, long place) {
    TreeMap<Long, Leftover> kept = leftovers.get(source);
    return kept.size() < KEPT || place < kept.lastKey();
  }

  public void offer(int source, long place, Leftover row) {
    TreeMap<Long, Leftover> kept = leftovers.get(source);
    kept.put(place, row);
    if (kept.size() > KEPT) {
      kept.pollLastEntry();
    }
  }

  /** Returns the leftovers of a side that were kept, in the order of its input. */
  public List<Leftover> leftovers(int source) {
    return List.copyOf(leftovers.get(source).values());
  }

  void add(Pairs other) {
    made += other.made;
    ties += other.ties;
    other.leftovers.get(0).forEach((place, row) -> offer(0, place, row));
    other.leftovers.get(1).forEach((place, row) -> offer(1, place, row));
  }
}
