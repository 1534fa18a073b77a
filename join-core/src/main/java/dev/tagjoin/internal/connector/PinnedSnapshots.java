package dev.tagjoin.internal.connector;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Lets all inputs and the output of one run see one state of each lake table. */
public final class PinnedSnapshots {
  // Weak keys are compared by identity, and each run has a configuration of its own.
  private static final Map<Configuration, Map<Object, Object>> RUNS =
      new MapMaker().weakKeys().makeMap();

  private PinnedSnapshots() {}

  /** Finds a table's current state. */
  public interface Loader<T> {
    T load() throws IOException;
  }

  /** Holds states until the result is closed. */
  public static Closeable during(Configuration run) {
    RUNS.put(run, new HashMap<>());
    return () -> RUNS.remove(run);
  }

  /** The state that this run saw first. Outside a run it is the current one. */
  public static <T> T get(Object table, Class<T> type, Configuration conf, Loader<T> loader)
      throws IOException {
    Map<Object, Object> pinned = RUNS.getOrDefault(conf, new HashMap<>());
    Object key = List.of(table, type);
    if (!pinned.containsKey(key)) {
      pinned.put(key, loader.load());
    }
    return type.cast(requireNonNull(pinned.get(key)));
  }
}
