package dev.tagjoin.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples that join employees to locations. */
class EmployeeExamplesTest {
  private static final List<String> LEFT_JOIN =
      List.of("1,张三,北京", "2,李四,上海", "3,王五,北京", "4,赵六,", "5,马七,");

  private final Workspace files;
  private final Path employees;
  private final Path locations;
  private final Path both;
  private final Path out;

  EmployeeExamplesTest(@TempDir java.nio.file.Path folder) throws IOException {
    files = new Workspace(folder);
    Files.createDirectory(folder.resolve("in"));
    employees = files.write("in/employees", "1,张三,1", "2,李四,2", "3,王五,1", "4,赵六,9", "5,马七,");
    locations = files.write("in/locations", "1,北京", "2,上海", "3,广州");
    both = files.path("in");
    out = files.path("out");
  }

  @Test
  void quickStartKeepsEmployeesWithAKnownLocation() throws IOException {
    JoinReport report = QuickStart.run(employees, locations, out);

    assertThat(files.rows("out", "employee,location"))
        .containsExactlyInAnyOrder("张三,北京", "李四,上海", "王五,北京");
    assertThat(report.outputRows()).isEqualTo(3);
    assertThat(report.inputs().get("employees").unmatched()).isEqualTo(1);
    assertThat(report.inputs().get("employees").nullKey()).isEqualTo(1);
  }

  @Test
  void quickStartNamesTheLineThatItCannotParse() throws IOException {
    Path broken = files.write("broken", "1,a,1", "x,b,1");

    assertThatExceptionOfType(BadRowException.class)
        .isThrownBy(() -> QuickStart.run(broken, locations, out))
        .withCauseInstanceOf(NumberFormatException.class)
        .satisfies(
            bad -> {
              assertThat(bad.source()).isEqualTo("employees");
              assertThat(bad.file()).endsWith("broken");
              assertThat(bad.position()).isEqualTo(6);
            });
    assertThat(files.root().resolve("out")).doesNotExist();
  }

  @Test
  void employeeJoinTellsTheSourcesOfOneFolderApart() throws IOException {
    new EmployeeJoin(List.of(both)).toLines(Sink.lines(out)).run();

    assertThat(files.lines("out")).containsExactlyInAnyOrderElementsOf(LEFT_JOIN);
  }

  @Test
  void employeeJoinReadsBackItsSequenceFiles() throws IOException {
    new EmployeeJoin(List.of(employees, locations)).toSequenceFile(out).reducers(2).run();
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    EmployeeJoin.printSequenceFiles(out, new Configuration(), printed);

    assertThat(printed.toString(UTF_8).lines()).containsExactlyInAnyOrderElementsOf(LEFT_JOIN);
  }

  @Test
  void subclassedExtractorSeesTheJobsSettings() throws IOException {
    Configuration conf = new Configuration();
    conf.setInt(WorkplaceKey.DEFAULT_LOCATION, 3);
    new EmployeeJoin(List.of(both)).toLines(Sink.lines(out)).run(conf);

    assertThat(files.lines("out")).contains("4,赵六,", "5,马七,广州").hasSize(5);
  }

  @Test
  void handWrittenJoinGivesTheSameRows() throws Exception {
    try (Job job = HandWrittenJoin.job(files.jobSettings(), both, out)) {
      job.setNumReduceTasks(3);
      assertThat(job.waitForCompletion(false)).isTrue();
    }

    assertThat(files.lines("out")).containsExactlyInAnyOrderElementsOf(LEFT_JOIN);
  }

  @Test
  void oldApiJoinGivesTheSameRows() throws IOException {
    JobConf job = OldApiJoin.job(files.jobSettings(), both, out);
    job.setNumReduceTasks(3);
    JobClient.runJob(job);

    assertThat(files.lines("out")).containsExactlyInAnyOrderElementsOf(LEFT_JOIN);
  }

  @Test
  void headcountCountsEmptyLocationsToo() throws IOException {
    Headcount.run(employees, locations, out);

    assertThat(files.rows("out", "location,employees"))
        .containsExactlyInAnyOrder("北京,2", "上海,1", "广州,0");
  }

  @Test
  void recordJoinPassesOverHeaders() throws IOException {
    RecordJoin.parsingLess(
        files.write("staff", "id,name,place", "1,\"Ann,7", "2,Bo,"),
        files.write("places", "id,name", "7,Oslo"),
        out);

    assertThat(files.rows("out", "id,employee,location")).containsExactly("1,\"\"\"Ann\",Oslo");
  }

  @Test
  void aRecordNeedsNoCodecOfItsOwn() {
    Source<Location> places =
        RecordJoin.throughFormat(locations).key(KeyExtractor.ofInt(Location::id));
    List<Location> found = new ArrayList<>();

    Join.semi(places, Source.of("wanted", List.of(2)).key(KeyExtractor.ofInt(id -> id)))
        .select(row -> row.get(places))
        .writeTo(Sink.collect(found))
        .run();

    assertThat(found).containsExactly(new Location(2, "上海"));
  }

  @Test
  void aJoinIsTestedWithoutFiles() {
    // snippet: unit-test
    var staff = Source.of("staff", List.of(new Employee(1, "Ann", 7), new Employee(2, "Bo", 8)));
    var places = Source.of("places", List.of(new Location(7, "Oslo")));
    var lost = new ArrayList<String>();
    Join.anti(
            staff.key(KeyExtractor.ofInt(Employee::locationId)),
            places.key(KeyExtractor.ofInt(Location::id)))
        .select(row -> row.get(staff).name())
        .writeTo(Sink.collect(lost))
        .run();
    assertThat(lost).containsExactly("Bo");
    // end
  }
}
