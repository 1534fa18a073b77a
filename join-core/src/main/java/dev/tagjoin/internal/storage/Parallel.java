package dev.tagjoin.internal.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.MoreExecutors;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Does work side by side: on many files, since each answer of a distant store takes long, or on
 * several cores.
 */
public final class Parallel {
  private static final int THREADS = 16;
  private static final int STOP_SECONDS = 10;

  private Parallel() {}

  /** Work on one item. */
  public interface Work<T, R> {
    @Nullable R apply(T item) throws IOException, InterruptedException;
  }

  /** Work on the indexes from one up to, but without, another. */
  public interface RangeWork {
    void apply(int from, int to);
  }

  /** Works on one item after another, with state of its own. */
  public interface Worker<T> {
    /** Returns false if no more items should be taken. */
    boolean take(int index, T item) throws IOException, InterruptedException;
  }

  /**
   * Gives each worker, on a thread of its own, the next item whenever it is free. If items stop the
   * work, the earliest of them decides whether this returns false or throws, though later ones may
   * already have been taken. Otherwise it returns true.
   */
  public static <T> boolean inTurns(List<T> items, List<? extends Worker<T>> workers)
      throws IOException {
    AtomicInteger next = new AtomicInteger();
    List<Stop> stops = map(workers, worker -> takeTurns(items, next, worker));
    if (stops.isEmpty()) {
      return true;
    }
    Exception failure = Collections.min(stops, Comparator.comparingInt(Stop::index)).failure();
    if (failure != null) {
      throw rethrown(failure);
    }
    return false;
  }

  private record Stop(int index, @Nullable Exception failure) {}

  private static <T> @Nullable Stop takeTurns(List<T> items, AtomicInteger next, Worker<T> worker)
      throws InterruptedException {
    for (int index = next.getAndIncrement(); index < items.size(); index = next.getAndIncrement()) {
      Exception failure = null;
      try {
        if (worker.take(index, items.get(index))) {
          continue;
        }
      } catch (IOException | RuntimeException failed) {
        failure = failed;
      }
      next.set(items.size());
      return new Stop(index, failure);
    }
    return null;
  }

  /**
   * Cuts the indexes below {@code size} into equal ranges, works on those side by side, and waits
   * for all. There is at most one for each core, and none is shorter than {@code least} unless it
   * is alone.
   */
  public static void inRanges(int size, int least, RangeWork work) throws IOException {
    long ranges = Math.min(Runtime.getRuntime().availableProcessors(), size / least);
    if (ranges < 2) {
      work.apply(0, size);
      return;
    }
    map(
        LongStream.range(0, ranges).boxed().toList(),
        range -> {
          work.apply((int) (size * range / ranges), (int) (size * (range + 1) / ranges));
          return null;
        });
  }

  /**
   * Returns the results that are not null, in the items' order; or the failure of the first item
   * that has one.
   */
  public static <T, R> List<R> map(List<T> items, Work<T, R> work) throws IOException {
    return run(items, work, false);
  }

  /**
   * Works as {@link #map} does, but after a failure it gives the other work up to ten seconds to
   * stop, so that the caller can remove what that work has written.
   */
  public static <T, R> List<R> together(List<T> items, Work<T, R> work) throws IOException {
    return run(items, work, true);
  }

  private static <T, R> List<R> run(List<T> items, Work<T, R> work, boolean waits)
      throws IOException {
    ExecutorService pool =
        items.size() < 2
            ? MoreExecutors.newDirectExecutorService()
            : Executors.newFixedThreadPool(THREADS);
    try {
      List<Future<R>> pending = new ArrayList<>();
      items.forEach(item -> pending.add(pool.submit(() -> work.apply(item))));
      List<R> results = new ArrayList<>();
      for (Future<R> result : pending) {
        Optional.ofNullable(await(result)).ifPresent(results::add);
      }
      return results;
    } finally {
      pool.shutdownNow();
      if (waits) {
        awaitEnd(pool);
      }
    }
  }

  /** Returns the result of some work, or throws what it threw. */
  static <R> R await(Future<R> result) throws IOException {
    try {
      return result.get();
    } catch (ExecutionException e) {
      throw rethrown(requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClosedByInterruptException();
    }
  }

  private static IOException rethrown(Throwable failure) {
    Throwables.throwIfUnchecked(failure);
    return failure instanceof IOException own ? own : new IOException(failure);
  }

  static void awaitEnd(ExecutorService pool) {
    boolean wasInterrupted = Thread.interrupted();
    try {
      pool.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException again) {
      wasInterrupted = true;
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
