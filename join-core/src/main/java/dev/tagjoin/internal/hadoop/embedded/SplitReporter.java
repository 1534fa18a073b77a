package dev.tagjoin.internal.hadoop.embedded;

import dev.tagjoin.internal.hadoop.AssignedSplit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;

/**
 * The reporter of a task of {@link MapOnlyRunner}. Formats may count, but nobody sums the counters.
 */
final class SplitReporter extends StatusReporter {
  private final AssignedSplit split;
  private final Map<List<String>, Counter> counters = new ConcurrentHashMap<>();

  SplitReporter(AssignedSplit split) {
    this.split = split;
  }

  @Override
  public Counter getCounter(Enum<?> name) {
    return getCounter(name.getDeclaringClass().getName(), name.name());
  }

  @Override
  public Counter getCounter(String group, String name) {
    return counters.computeIfAbsent(List.of(group, name), unused -> new GenericCounter(name, name));
  }

  @Override
  public float getProgress() {
    return split.progress();
  }

  @Override
  public void progress() {}

  @Override
  public void setStatus(String status) {}
}
