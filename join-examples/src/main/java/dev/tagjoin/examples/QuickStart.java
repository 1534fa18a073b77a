package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.TableSink;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import org.apache.hadoop.fs.Path;

/** The join that the README shows. */
public final class QuickStart {
  private QuickStart() {}

  @SuppressWarnings("NullAway") // It cannot see that ofInt takes a function that may return null.
  public static JoinReport run(Path employeePath, Path locationPath, Path out) {
    // snippet: join
    Source<Location> locations =
        Source.lines("locations", locationPath, Location::parse)
            .key(KeyExtractor.ofInt(Location::id))
            .unique();
    Source<Employee> employees =
        Source.lines("employees", employeePath, Employee::parse)
            .key(KeyExtractor.ofInt(Employee::locationId));
    JoinReport report =
        Join.inner(employees, locations)
            .column("employee", row -> row.get(employees).name())
            .column("location", row -> row.get(locations).name())
            .writeTo(TableSink.folder(out))
            .run();
    // end
    return report;
  }
}
