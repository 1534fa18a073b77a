package dev.tagjoin.internal.plan;

import com.google.common.collect.ImmutableSet;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;

/** Names the operator of a {@link Node.Keyed}, and says how it uses its tables. */
public enum Operation {
  JOIN(Use.MATCHES),
  /** Hands each key's rows to the user's function. */
  COGROUP(Use.MATCHES),
  /** Writes the rows in which two tables differ. */
  COMPARE(
      Use.COMPARES, Setting.NULLS_MATCH, Setting.COMPARE, Setting.CHANGED_ONLY, Setting.INDICATOR),
  /** Pairs rows one to one, by rules in their order. */
  MATCH(Use.MATCHES, Setting.KEEP_KEYS, Setting.INDICATOR),
  /** Writes a table after a feed of changes. */
  FOLD(Use.REWRITES, Setting.NULLS_MATCH),

  /** Writes the versions of each key after a feed of changes. */
  HISTORY(Use.REWRITES, Setting.NULLS_MATCH);

  /** What an operation does with its tables, which decides how they are read. */
  public enum Use {
    /** It writes the rows that keys bring together, side by side. */
    MATCHES,
    /** It takes its tables for two states of one, so it must see all their rows and columns. */
    COMPARES,
    /** It writes the first table's next state, in that table's columns and perhaps in its place. */
    REWRITES
  }

  private final Use use;
  private final ImmutableSet<Setting> implied;

  Operation(Use use, Setting... implied) {
    this.use = use;
    this.implied = ImmutableSet.copyOf(implied);
  }

  public boolean is(Use other) {
    return use == other;
  }

  /** Returns the settings without those that the operation implies, which no user has given. */
  public Settings given(Settings all) {
    return all.only(setting -> !implied.contains(setting));
  }
}
