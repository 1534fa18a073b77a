package dev.tagjoin.examples;

import com.google.common.collect.Iterables;
import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.TableSink;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import org.apache.hadoop.fs.Path;

/** Counts the employees of each location with a cogroup, which holds none of them in memory. */
public final class Headcount {
  private Headcount() {}

  /** A row of the result. */
  public record Count(String location, int employees) {}

  public static JoinReport run(Path employeePath, Path locationPath, Path out) {
    Source<Location> locations =
        Source.lines("locations", locationPath, Location::parse)
            .key(KeyExtractor.ofInt(Location::id));
    Source<Employee> employees =
        Source.lines("employees", employeePath, Employee::parse).key(new WorkplaceKey(null));
    // snippet: cogroup
    return Join.cogroup(locations, employees)
        .writeTo(
            Sink.table(TableSink.folder(out), Count.class),
            (rows, result) -> {
              int count = Iterables.size(rows.get(employees));
              for (Location location : rows.get(locations)) {
                result.accept(new Count(location.name(), count));
              }
            })
        .run();
    // end
  }
}
