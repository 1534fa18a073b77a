package dev.tagjoin.internal.plan;

import com.google.common.collect.ImmutableSet;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;

/** Names the operator of a {@link Node.Keyed}, which says what becomes of the rows of one key. */
public enum Operation {
  JOIN,
  /** Hands each key's rows to the user's function. */
  COGROUP,
  /** Writes the rows in which two tables differ. */
  COMPARE(Setting.NULLS_MATCH, Setting.COMPARE, Setting.CHANGED_ONLY, Setting.INDICATOR),
  /** Writes a table after a feed of changes. */
  FOLD(Setting.NULLS_MATCH);

  private final ImmutableSet<Setting> implied;

  Operation(Setting... implied) {
    this.implied = ImmutableSet.copyOf(implied);
  }

  /** Returns the settings without those that the operation implies, which no user has given. */
  public Settings given(Settings all) {
    return all.only(setting -> !implied.contains(setting));
  }
}
