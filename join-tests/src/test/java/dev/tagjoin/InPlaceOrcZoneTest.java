package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.type.HybridCalendar;
import dev.tagjoin.testing.Applying;
import java.io.IOException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TimestampColumnStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** ORC that Spark wrote outside UTC. Spark and these tests call ORC's library in the JVM's zone. */
@Isolated
class InPlaceOrcZoneTest extends Applying {
  private static final List<String> TIMES =
      List.of(
          "1000-03-07T12:00:00.5Z",
          "1500-03-11T12:00:00Z",
          "1582-10-14T12:00:00Z",
          "1800-06-01T12:00:00.123456Z",
          "1969-12-31T20:00:00.5Z",
          "1970-01-01T02:00:00.25Z",
          "2026-11-01T05:30:00Z",
          "2026-11-01T06:30:00Z");

  private final TimeZone usual = TimeZone.getDefault();
  private final Configuration conf = new Configuration();

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(usual);
  }

  @Test
  void readersInAnyZoneSeeTheSameTimes() throws IOException {
    for (String zone : List.of("America/New_York", "Asia/Kolkata")) {
      Path table = write("t.orc", zone);
      List<String> here = read(table, zone);
      List<String> elsewhere = read(table, "Europe/Berlin");
      TimestampColumnStatistics bounds = bounds(table);
      inPlace(table, "k\n").keepOnNull().run();
      assertThat(read(table, zone)).containsExactlyInAnyOrderElementsOf(here);
      assertThat(read(table, "Europe/Berlin")).containsExactlyInAnyOrderElementsOf(elsewhere);
      assertThat(bounds(table).getMinimumUTC()).isBefore(bounds.getMinimumUTC());
      assertThat(bounds(table).getMaximumUTC()).isAfter(bounds.getMaximumUTC());
    }
  }

  /** New York's clocks showed 12:01 twice on that day. Spark 4.1 reads the later of the two. */
  @Test
  void aTimeAtTheEndOfLocalMeanTimeIsReadAsSparkReadsIt() {
    long later = Instant.parse("1883-11-18T17:01:00Z").getEpochSecond();
    assertThat(HybridCalendar.toProlepticInstant(later, TimeZone.getTimeZone("America/New_York")))
        .isEqualTo(later);
  }

  @Test
  void aDayThatItsCalendarLacksEndsTheRun() throws IOException {
    assertUnfit(
        inPlace(write("t.orc", "America/New_York"), "k,d\n1,1582-10-10\n").keepOnNull(),
        "'d'",
        "calendar");
  }

  @Test
  void partsOfSeveralZonesAreRefused() throws IOException {
    write("t/part-0.orc", "America/New_York");
    write("t/part-1.orc", "UTC");
    assertRefused(inPlace(work.path("t"), "k\n").keepOnNull(), "America/New_York", "UTC");
  }

  private Path write(String name, String zone) throws IOException {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    Path file = work.path(name);
    TypeDescription type = TypeDescription.fromString("struct<k:int,t:timestamp,d:date>");
    try (Writer out =
        OrcFile.createWriter(
            file,
            OrcFile.writerOptions(conf)
                .fileSystem(Storage.of(file, conf))
                .setSchema(type)
                .overwrite(true))) {
      out.addUserMetadata("org.apache.spark.version", UTF_8.encode("4.1.0"));
      VectorizedRowBatch rows = type.createRowBatch();
      for (String time : TIMES) {
        Instant instant = Instant.parse(time);
        ((LongColumnVector) rows.cols[0]).vector[rows.size] = rows.size;
        ((TimestampColumnVector) rows.cols[1]).set(rows.size, Timestamp.from(instant));
        ((LongColumnVector) rows.cols[2]).vector[rows.size++] =
            Math.floorDiv(instant.getEpochSecond(), 86_400);
      }
      out.addRowBatch(rows);
    }
    restoreZone();
    return file;
  }

  private Reader open(Path file) throws IOException {
    return OrcFile.createReader(
        file, OrcFile.readerOptions(conf).filesystem(Storage.of(file, conf)));
  }

  private TimestampColumnStatistics bounds(Path file) throws IOException {
    try (Reader in = open(file)) {
      return (TimestampColumnStatistics) in.getStatistics()[2];
    }
  }

  private List<String> read(Path file, String zone) throws IOException {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    List<String> found = new ArrayList<>();
    try (Reader in = open(file);
        RecordReader records = in.rows()) {
      VectorizedRowBatch rows = in.getSchema().createRowBatch();
      while (records.nextBatch(rows)) {
        TimestampColumnVector times = (TimestampColumnVector) rows.cols[1];
        for (int row = 0; row < rows.size; row++) {
          found.add(
              times.asScratchTimestamp(row).toInstant()
                  + " "
                  + ((LongColumnVector) rows.cols[2]).vector[row]);
        }
      }
    }
    restoreZone();
    return found;
  }
}
