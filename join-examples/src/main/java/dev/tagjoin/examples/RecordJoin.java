package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.TableSink;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.Codec;
import dev.tagjoin.source.KeyExtractor;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** Joins whose records are Java records from end to end. */
public final class RecordJoin {
  private RecordJoin() {}

  /** A row of the result. */
  public record Desk(int id, String employee, String location) {}

  /** Parses each employee once, and each location about once. Both files have a header. */
  public static JoinReport parsingLess(Path employeePath, Path locationPath, Path out) {
    // snippet: parsing-less
    Source<Employee> employees =
        Source.lines("employees", employeePath, Employee::parse)
            .skipHeader()
            .lineKey(KeyExtractor.ofField(',', 2));
    Source<Location> locations =
        Source.lines("locations", locationPath, Location::parse)
            .skipHeader()
            .lineKey(KeyExtractor.ofField(',', 0))
            .reuseRecords();
    return Join.inner(employees, locations)
        .select(
            row ->
                new Desk(
                    row.get(employees).id(), row.get(employees).name(), row.get(locations).name()))
        .writeTo(Sink.table(TableSink.folder(out), Desk.class))
        .run();
    // end
  }

  /** Reads locations through an input format of Hadoop's. */
  public static Source<Location> throughFormat(Path path) {
    // snippet: record-codec
    return Source.<LongWritable, Text, Location>format(
            "locations",
            TextInputFormat::new,
            (offset, line) -> Location.parse(line.toString()),
            Codec.record(Location.class))
        .addPath(path);
    // end
  }
}
