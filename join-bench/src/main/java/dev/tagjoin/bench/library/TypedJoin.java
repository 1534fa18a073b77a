package dev.tagjoin.bench.library;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Joins {@code EMPLOYEES LOCATIONS OUTPUT} as parsed records, and prints the report as JSON. */
public final class TypedJoin {
  private TypedJoin() {}

  private record Employee(int id, String name, int locationId) {
    static Employee parse(String line) {
      int first = line.indexOf('|');
      int last = line.lastIndexOf('|');
      return new Employee(
          Integer.parseInt(line, 0, first, 10),
          line.substring(first + 1, last),
          Integer.parseInt(line, last + 1, line.length(), 10));
    }
  }

  private record Location(int id, String city, String region) {
    static Location parse(String line) {
      int first = line.indexOf('|');
      int last = line.lastIndexOf('|');
      return new Location(
          Integer.parseInt(line, 0, first, 10),
          line.substring(first + 1, last),
          line.substring(last + 1));
    }
  }

  public static void main(String[] paths) {
    Source<Employee> employees =
        Source.lines("employees", new Path(paths[0]), Employee::parse)
            .key(KeyExtractor.ofInt(Employee::locationId));
    Source<Location> locations =
        Source.lines("locations", new Path(paths[1]), Location::parse)
            .key(KeyExtractor.ofInt(Location::id));
    JoinReport report =
        Join.inner(employees, locations)
            .select(row -> line(row.get(employees), row.get(locations)))
            .writeTo(Sink.lines(new Path(paths[2])))
            .run(new Configuration());
    System.out.print(report.toJson());
  }

  private static String line(Employee employee, Location location) {
    return employee.id()
        + "|"
        + employee.name()
        + "|"
        + employee.locationId()
        + "|"
        + location.city()
        + "|"
        + location.region();
  }
}
