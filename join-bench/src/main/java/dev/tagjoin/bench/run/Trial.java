package dev.tagjoin.bench.run;

import static java.util.stream.Collectors.joining;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Problem;
import java.util.List;

/**
 * One thing to measure: a runner on a join, with a heap size and further options. A heap below the
 * standard one is also the memory limit of DuckDB.
 */
public record Trial(Problem data, Runner runner, int heapMegabytes, List<String> options) {
  public static final int STANDARD_HEAP_MEGABYTES = 2048;

  /** The option that has DuckDB and Polars run range as an as-of join and a filter. */
  public static final String AS_OF = "as-of";

  /** The option that gives DuckDB the reference's SQL instead of the fastest that was found. */
  public static final String PLAIN_SQL = "plain-sql";

  public Trial(Problem data, Runner runner) {
    this(data, runner, STANDARD_HEAP_MEGABYTES, List.of());
  }

  /** Returns the named workload, for a runner that can run no other join. */
  public Dataset dataset() {
    return (Dataset) data;
  }

  public Trial withHeap(int megabytes) {
    return new Trial(data, runner, megabytes, options);
  }

  public Trial withOptions(String... arguments) {
    return new Trial(data, runner, heapMegabytes, List.of(arguments));
  }

  @Override
  public String toString() {
    String heap = heapMegabytes == STANDARD_HEAP_MEGABYTES ? "" : " -Xmx" + heapMegabytes + "m";
    return data.name()
        + " "
        + runner
        + heap
        + options.stream().map(option -> " " + option).collect(joining());
  }
}
