package dev.tagjoin.internal.shipping;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The loaders of shipped classes that this library's own loader cannot see. A program started as
 * {@code java My.java} has one, and no thread or configuration knows it. Tasks that run in this
 * process find the program's classes here.
 */
public final class ProgramLoaders {
  private static final long UNREGISTERED = 0;

  /** The ids rise from a random start, so that those of another process name nothing here. */
  private static final Map<ClassLoader, Long> IDS = new WeakHashMap<>();

  private static long lastId = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE / 2);

  private ProgramLoaders() {}

  /** Returns the id by which {@link #find} gives the loader back. */
  static long register(@Nullable ClassLoader loader) {
    ClassLoader visible = ProgramLoaders.class.getClassLoader();
    while (visible != loader && visible != null) {
      visible = visible.getParent();
    }
    synchronized (IDS) {
      return visible == loader ? UNREGISTERED : IDS.computeIfAbsent(loader, unused -> ++lastId);
    }
  }

  static @Nullable ClassLoader find(long id) {
    return id == UNREGISTERED ? null : newestFirst().get(id);
  }

  private static Map<Long, ClassLoader> newestFirst() {
    Map<Long, ClassLoader> loaders = new TreeMap<>(Comparator.reverseOrder());
    synchronized (IDS) {
      IDS.forEach((loader, id) -> loaders.put(id, loader));
    }
    return loaders;
  }

  /** Finds a class of which only the name was stored. */
  public static Class<?> findClass(String name) throws ClassNotFoundException {
    ClassNotFoundException missing = new ClassNotFoundException(name);
    for (ClassLoader loader : newestFirst().values()) {
      try {
        return Class.forName(name, false, loader);
      } catch (ClassNotFoundException e) {
        missing.addSuppressed(e);
      }
    }
    throw missing;
  }

  /** Lets a Hadoop format find the program's classes by name, as a SequenceFile's Writables. */
  public static void addTo(Configuration conf) {
    if (!newestFirst().isEmpty()) {
      conf.setClassLoader(
          new ClassLoader(conf.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
              return ProgramLoaders.findClass(name);
            }
          });
    }
  }
}
