package dev.tagjoin.internal.engine.hold;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What one task keeps about the rows that are held together, for a join that pairs single rows. */
public final class Pairing {
  private final int keys;
  private final int rows;
  private final LongArray.Maker arrays;
  private final LongArray hits;
  private final int[] metRows;
  private @Nullable Ranking ranking;
  private @Nullable LongArray marks;

  Pairing(int keys, int rows, LongArray.Maker arrays, @Nullable Ranking ranking)
      throws IOException {
    this.keys = keys;
    this.rows = rows;
    this.arrays = arrays;
    this.ranking = ranking;
    hits = arrays.make(rows);
    metRows = new int[keys];
  }

  /** The number of partners that a row has found. */
  public long hits(int id) {
    return hits.get(id);
  }

  public void addHits(int key, int id, long more) {
    long before = hits.get(id);
    metRows[key] += before == 0 ? 1 : 0;
    hits.set(id, before + more);
  }

  /** How many rows of a key have found a partner. */
  public int metRows(int key) {
    return metRows[key];
  }

  public Ranking ranking(boolean ofIntervals) throws IOException {
    if (ranking == null) {
      ranking = new Ranking(keys, rows, ofIntervals, arrays);
    }
    return ranking;
  }

  /** One long for each row, for a search's own use. */
  public LongArray marks() throws IOException {
    if (marks == null) {
      marks = arrays.make(rows);
    }
    return marks;
  }

  Pairing withoutHits() throws IOException {
    return new Pairing(keys, rows, arrays, ranking);
  }
}
