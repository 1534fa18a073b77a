package dev.tagjoin.internal.tally;

import dev.tagjoin.internal.buildside.Counts;
import dev.tagjoin.internal.connector.split.BadRow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a task counted in one step. It is committed with the task's output, so retries count
 * once.
 */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1;

  public final SourceTally[] sources;
  public final MatchStats matches;
  public final Pairs pairs = new Pairs();

  /** Has the rows that each reducer received, by its number. */
  public final Map<Integer, Long> reducerRows = new HashMap<>();

  public final Changes changes = new Changes();

  /** Has what the shards of spread keys leave for their operator to settle on the client. */
  public final List<Serializable> leftOvers = new ArrayList<>();

  public long outputRows;
  public long spilledBytes;

  /** Keeps one skipped row, to show if all tasks together skip too many. */
  public @Nullable BadRow badRow;

  public int badRowSource;

  /** Counts how often each key of a lookup was met. */
  public Counts probes = new Counts();

  /** Counts the partners of each row of a lookup, if its operator is pairwise. */
  public Counts hits = new Counts();

  /** With {@code fanOutByKey}, all rows of a key have the same number of partners. */
  public Tally(int sourceCount, boolean fanOutByKey) {
    sources = new SourceTally[sourceCount];
    Arrays.setAll(sources, source -> new SourceTally());
    matches = new MatchStats(fanOutByKey);
  }

  public long rejected() {
    return Arrays.stream(sources).mapToLong(source -> source.rejected).sum();
  }

  public void add(Tally other) {
    for (int source = 0; source < sources.length; source++) {
      sources[source].add(other.sources[source]);
    }
    matches.add(other.matches);
    pairs.add(other.pairs);
    reducerRows.putAll(other.reducerRows);
    changes.add(other.changes);
    leftOvers.addAll(other.leftOvers);
    outputRows += other.outputRows;
    spilledBytes += other.spilledBytes;
    if (badRow == null) {
      badRow = other.badRow;
      badRowSource = other.badRowSource;
    }
    probes.add(other.probes);
    hits.add(other.hits);
  }
}
