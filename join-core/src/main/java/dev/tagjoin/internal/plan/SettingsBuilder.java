package dev.tagjoin.internal.plan;

import com.google.common.collect.ImmutableList;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.result.InvalidJoinException;
import java.util.List;
import java.util.Map;

/**
 * Collects the {@link Settings} of one of the user's builders, and refuses calls that contradict
 * each other.
 */
public final class SettingsBuilder {
  private final SetOnce given = new SetOnce();
  private Settings settings = Settings.NONE;

  /** Returns a builder with the same values, any of which may be set anew. */
  public SettingsBuilder copy() {
    SettingsBuilder copy = new SettingsBuilder();
    copy.settings = settings;
    return copy;
  }

  public void flag(Setting setting) {
    replace(setting, true);
  }

  /** Sets a value that a later call may replace. */
  public void replace(Setting setting, Object value) {
    settings =
        settings.with(
            setting, given.replace(setting.method(), settings.get(setting, Object.class), value));
  }

  /** Sets a value that must not differ from an earlier call's since the last run. */
  public void once(Setting setting, Object value) {
    settings =
        settings.with(
            setting, given.once(setting.method(), settings.get(setting, Object.class), value));
  }

  public void clear(Setting... all) {
    for (Setting setting : all) {
      settings = settings.with(setting, null);
    }
  }

  /** Returns whether {@link #once} has been called for it since the last run. */
  public boolean isFixed(Setting setting) {
    return given.has(setting.method());
  }

  /** Adds a value of a setting that may repeat. */
  public void add(Setting setting, Object value) {
    List<Object> known = settings.values().get(setting);
    if (!known.contains(value)) {
      given.requireUnfrozen(setting.method());
      settings =
          settings.withAll(setting, ImmutableList.builder().addAll(known).add(value).build());
    }
  }

  /** Sets the value for one name. {@code plural} says what such values are, for the error. */
  public void put(Setting setting, String name, Object value, String plural) {
    Object earlier = settings.map(setting, Object.class).getOrDefault(name, value);
    if (!earlier.equals(value)) {
      given.requireUnfrozen(setting.method());
      throw new InvalidJoinException(
          setting + " gives " + Display.quoted(name) + " two " + plural + ".");
    }
    add(setting, Map.entry(name, value));
  }

  /** Refuses all later changes. {@code builder} is what the error calls the user's object. */
  public void freeze(String builder) {
    given.freeze(builder);
  }

  /** Returns the values so far. */
  public Settings peek() {
    return settings;
  }

  /** Returns the values for a run, after which each may be set anew. */
  public Settings build() {
    given.forget();
    return settings;
  }
}
