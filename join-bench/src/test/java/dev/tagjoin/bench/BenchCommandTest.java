package dev.tagjoin.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchCommandTest {
  @TempDir Path folder;

  @Test
  void aSmallRunWritesTablesAndAChart() throws Exception {
    int exit =
        bench(
            productWithoutBuilding(),
            "peers",
            "tags",
            "--runners",
            "packed,duckdb",
            "--cold-memory");

    assertThat(exit).isZero();
    assertThat(folder.resolve("peers.md"))
        .content()
        .containsPattern("tagjoin packed ÷ DuckDB \\| [\\d.]+ \\| 1.25 \\| (yes|\\*\\*no)");
    assertThat(folder.resolve("tags.md"))
        .content()
        .containsPattern("tag bytes a row \\| [\\d.e-]+ \\| 0.0100 \\| yes");
    assertThat(
            DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("peers.svg").toFile())
                .getDocumentElement()
                .getTextContent())
        .contains("tagjoin packed", "DuckDB");
  }

  @Test
  void theLibraryAndABaselineRunAsProcesses() throws IOException {
    assertThat(bench("exit 1", "peers", "--runners", "library-plain,generic", "--cold-memory"))
        .isZero();
  }

  @Test
  void aRunnerWithWrongRowsGetsNoTime() throws IOException {
    int exit = bench("mkdir output; cp \"$2\" output/part-0", "peers", "--runners", "packed");

    assertThat(exit).isEqualTo(1);
    assertThat(folder.resolve("peers.md"))
        .content()
        .contains("| tagjoin packed | n/a | wrong rows |");
  }

  @Test
  void aRunnerThatHangsIsEnded() throws IOException {
    int exit =
        bench(
            "exec sleep 60", "peers", "--runners", "packed", "--time-limit", "1", "--cold-memory");

    assertThat(exit).isEqualTo(1);
    assertThat(folder.resolve("peers.md")).content().contains("timed out");
  }

  @Test
  void anImpossibleScaleIsAWrongCall() {
    assertThat(BenchCommand.execute("--scale", "0")).isEqualTo(2);
  }

  private int bench(String launcherScript, String... arguments) throws IOException {
    Path launcher =
        Files.writeString(folder.resolve("tagjoin"), "#!/bin/sh\n" + launcherScript + "\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(
        List.of(
            "--workloads=narrow",
            "--scale=0.005",
            "--repeat=1",
            "--tagjoin=" + launcher,
            "--data=" + folder,
            "--output=" + folder));
    return BenchCommand.execute(all.toArray(String[]::new));
  }

  /** The real launcher could start Maven inside Maven. */
  private static String productWithoutBuilding() {
    String classPath =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getProperty("java.class.path"))
            .filter(entry -> !entry.contains("join-bench"))
            .collect(joining(File.pathSeparator));
    return "exec '%s/bin/java' $JAVA_OPTS -cp '%s' dev.tagjoin.cli.Main \"$@\""
        .formatted(System.getProperty("java.home"), classPath);
  }
}
