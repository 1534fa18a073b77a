package dev.tagjoin.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a setting that is given twice in conflict. A builder that has been run may be set anew,
 * unless it is frozen.
 */
public final class SetOnce {
  private final Map<String, Object> values = new HashMap<>();

  /** Has what errors call the builder, once it is frozen. */
  private @Nullable String frozen;

  public void freeze(String builder) {
    frozen = builder;
  }

  public boolean isFrozen() {
    return frozen != null;
  }

  /** Refuses any change to a frozen builder. */
  public void requireUnfrozen(String method) {
    Arguments.require(
        frozen == null,
        "%s(...) would change %s, which a join has already taken. Call it before the join"
            + " is made, or on a copy: copy().%s(...).",
        method,
        frozen,
        method);
  }

  /** Returns the new value of a setting that a later call may replace. */
  public <V> V replace(String method, @Nullable V current, V value) {
    if (!value.equals(current)) {
      requireUnfrozen(method);
    }
    return value;
  }

  /** Returns the new value of a setting that takes one value. */
  public <V> V once(String method, @Nullable V current, V value) {
    return once(method, replace(method, current, value));
  }

  public <V> V once(String method, V value) {
    Object earlier = values.putIfAbsent(method, requireNonNull(value, method));
    if (earlier != null && !earlier.equals(value)) {
      throw Arguments.invalid(
          "%s(...) is called twice%s. Keep one of the calls.",
          method, isPlain(value) ? Message.of(", with %q and with %q", earlier, value) : "");
    }
    return value;
  }

  // Functions and sinks have no text worth showing.
  private static boolean isPlain(Object value) {
    return value instanceof Comparable<?> || value instanceof List<?> || value instanceof Distance;
  }

  public boolean has(String method) {
    return values.containsKey(method);
  }

  public void forget() {
    values.clear();
  }
}
