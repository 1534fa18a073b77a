package dev.tagjoin.internal.base.spec;

import dev.tagjoin.internal.base.keys.KeyStyle;
import dev.tagjoin.internal.base.rows.ResultFormat;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;

/** What a join computes. Source 0 is the left one. */
public record JoinSpec(
    List<SourceSpec> sources, MatchRule rule, KeyStyle keyStyle, Checks checks, ResultFormat output)
    implements Serializable {
  /** Sets of sources are the bits of an int. */
  public static final int MAX_SOURCES = 30;

  public int size() {
    return sources.size();
  }

  public String name(int source) {
    return sources.get(source).name();
  }

  /** The bits of the sources that pass the test. */
  public int mask(Predicate<SourceSpec> test) {
    int mask = 0;
    for (int source = 0; source < size(); source++) {
      mask |= test.test(sources.get(source)) ? 1 << source : 0;
    }
    return mask;
  }

  /** Whether a row of this source is written when it has no partner. */
  public boolean keepsLoneRows(int source) {
    return switch (rule.yields()) {
      case COMBINATIONS -> (mask(SourceSpec::required) & ~(1 << source)) == 0;
      case MATCHED_LEFT_ROWS, GROUPS -> false;
      case UNMATCHED_LEFT_ROWS -> source == 0;
    };
  }

  /** Whether the source's rows must reach the matcher in order. */
  public boolean isOrdered(int source) {
    return sources.get(source).sorted() || (source == 1 && rule.choosesOne());
  }
}
