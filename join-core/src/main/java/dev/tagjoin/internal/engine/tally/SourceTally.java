package dev.tagjoin.internal.engine.tally;

import java.io.Serializable;

/** What became of one source's rows. */
public final class SourceTally implements Serializable {
  private static final long serialVersionUID = 1;

  public long read;
  public long filtered;
  public long rejected;
  public long nullKey;
  public long matched;
  public long unmatched;
  public final KeySample unmatchedKeys = new KeySample();

  /** The rows without a partner, whether they have a key or not. */
  public long lone() {
    return nullKey + unmatched;
  }

  void add(SourceTally other) {
    read += other.read;
    filtered += other.filtered;
    rejected += other.rejected;
    nullKey += other.nullKey;
    matched += other.matched;
    unmatched += other.unmatched;
    unmatchedKeys.addAll(other.unmatchedKeys);
  }
}
