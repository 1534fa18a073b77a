package dev.tagjoin.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive 4 writes in Berlin's zone, and reads in another one. */
class HiveTest extends WithSpark {
  private static final List<String> FORMATS = List.of("parquet", "orc", "avro");
  private static Path written;

  @BeforeAll
  static void write() throws Exception {
    written = fresh("hive");
    hive(
        "Europe/Berlin",
        "write",
        written.toString(),
        "1,0001-01-01,1500-06-15 12:00:00.5,a\"b\\",
        "2,2026-03-04,2026-07-01 02:30:00.123,\\N");
  }

  private static List<String> hive(String zone, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "-Duser.timezone=" + zone,
                "--add-opens=java.base/java.net=ALL-UNNAMED",
                "-cp",
                System.getProperty("hive.jar")
                    + File.pathSeparator
                    + System.getProperty("java.class.path"),
                Path.of(HiveTest.class.getResource("/Hive.java").toURI()).toString()));
    command.addAll(List.of(arguments));
    Run run = java(command);
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run.out().lines().toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.parquet", "t.orc", "t.avro"})
  void weReadWhatHiveWrote(String name) throws Exception {
    assertThat(tagjoin("join", written.resolve(name), file("k.csv", "k\n1\n2\n"), "--on", "k"))
        .containsExactlyInAnyOrder(
            "k,d,t,s",
            "1,0001-01-01,1500-06-15T12:00:00.500,\"a\"\"b\\\"",
            "2,2026-03-04,2026-07-01T02:30:00.123,");
  }

  @Test
  void itsTextHasNullsInEveryColumn() throws Exception {
    assertThat(
            tagjoin(
                "join",
                written.resolve("000000_0"),
                file("k.csv", "k\n1\n2\n"),
                "--on",
                "1",
                "--left-no-header",
                "--left-dialect",
                "hive",
                "--select",
                "left.4",
                "--output-format",
                "jsonl"))
        .containsExactlyInAnyOrder("{\"column4\":\"a\\\"b\\\\\"}", "{\"column4\":null}");
  }

  @Test
  void hiveReadsItsOwnValuesAfterAPassThroughUs() throws Exception {
    Path out = fresh("out");
    for (String format : FORMATS) {
      tagjoin(
          "join",
          written.resolve("t." + format),
          file("k.csv", "k\n1\n2\n"),
          "--on",
          "k",
          "--single-file",
          "-o",
          out.resolve("t." + format));
    }

    assertThat(hive("Asia/Tokyo", "read", out.toString()))
        .containsExactlyElementsOf(
            FORMATS.stream()
                .flatMap(
                    format ->
                        Stream.of(
                            "{\"k\":1,\"d\":\"0001-01-01\",\"t\":\"1500-06-15 12:00:00.5\",\"s\":\"a\\\"b\\\\\"}",
                            "{\"k\":2,\"d\":\"2026-03-04\",\"t\":\"2026-07-01 02:30:00.123\",\"s\":null}"))
                .toList());
  }
}
