package dev.tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that only a process of its own can meet. */
@EnabledOnOs(OS.LINUX)
class ProcessFaultsTest {
  // Ten billion rows, so it is still running whenever it is stopped.
  private static final String ENDLESS = "join @hot.csv @hot.csv --on k --compress gzip";
  private static final String SMALL = "join @staff.csv @places.csv --on loc";
  private static final String TO_HOME = " -o @home/out --tmp-dir @tmp --overwrite";

  @TempDir File folder;
  private final List<Process> started = new ArrayList<>();

  @BeforeEach
  void writeInputs() throws IOException {
    SampleFiles.writeTo(folder);
    Files.writeString(file("hot.csv").toPath(), "k,v\n" + "h,1\n".repeat(100_000));
  }

  @AfterEach
  void stopProcesses() {
    started.forEach(Process::destroyForcibly);
  }

  private File file(String name) {
    return new File(folder, name);
  }

  private Process start(String line, String... wrapper) throws IOException {
    List<String> command = new ArrayList<>(List.of(wrapper));
    command.addAll(
        List.of(
            System.getProperty("java.home") + "/bin/java",
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            // A later Java would warn of Hadoop on standard error.
            "-XX:+IgnoreUnrecognizedVMOptions",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName()));
    command.addAll(Call.words(line, folder));
    started.add(new ProcessBuilder(command).directory(folder).start());
    return Iterables.getLast(started);
  }

  private static Call finish(Process process) throws IOException, InterruptedException {
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Call(process.waitFor(), "", err);
  }

  private Process startWriting(String... wrapper) throws IOException, InterruptedException {
    Process process = start(ENDLESS + TO_HOME, wrapper);
    while (process.isAlive() && !isWriting()) {
      Thread.sleep(20);
    }
    assertThat(process.isAlive()).isTrue();
    return process;
  }

  private boolean isWriting() {
    return com.google.common.collect.Streams.stream(
            com.google.common.io.Files.fileTraverser().breadthFirst(file("home")))
        .anyMatch(part -> part.getName().endsWith(".gz"));
  }

  private void assertOnlyTheSmallOutputRemains() {
    assertThat(file("home").list()).containsExactly("out");
    assertThat(Call.of("join @home/out @places.csv --on loc --select name", folder).sortedLines())
        .isEqualTo("Zoë name 张三");
    assertThat(file("tmp")).isEmptyDirectory();
  }

  @Test
  void ctrlCLeavesTheOldOutputAndNoScratch() throws Exception {
    Call.of(SMALL + TO_HOME, folder);
    // A build that runs in the background hands its children an ignored SIGINT.
    Process process = startWriting("env", "--default-signal=INT");

    new ProcessBuilder("sh", "-c", "kill -INT " + process.pid()).start().waitFor();

    assertThat(finish(process).exitCode()).isIn(1, 130);
    assertOnlyTheSmallOutputRemains();
  }

  @Test
  void aRerunAfterKillSweepsUp() throws Exception {
    startWriting().destroyForcibly().waitFor();
    assertThat(file("home/out")).doesNotExist();
    assertThat(file("tmp")).isNotEmptyDirectory();

    assertThat(Call.of(SMALL + " -o @home/out --tmp-dir @tmp", folder).exitCode()).isZero();
    assertOnlyTheSmallOutputRemains();
  }

  @Test
  void twoProcessesShareTheirFolders() throws Exception {
    Process other = startWriting();

    assertThat(Call.of(SMALL + TO_HOME, folder).exitCode()).isZero();

    assertThat(other.isAlive() && isWriting()).isTrue();
    other.toHandle().destroy();
    finish(other);
    assertOnlyTheSmallOutputRemains();
  }

  @Test
  void aClosedPipeIsNoFailure() throws Exception {
    Process process = start("join @hot.csv @hot.csv --on k --type semi --quiet --tmp-dir @tmp");

    process.getInputStream().close();

    assertThat(finish(process)).isEqualTo(new Call(0, "", ""));
    assertThat(file("tmp")).isEmptyDirectory();
  }

  @Test
  void aFullStandardOutputFailsAndPublishesNothing() throws Exception {
    Call call =
        finish(
            start(SMALL + " --unmatched @home/lone", "sh", "-c", "exec \"$@\" >/dev/full", "sh"));

    assertThat(call.exitCode()).isOne();
    assertThat(call.err()).contains("A disk is full");
    assertThat(file("home")).isEmptyDirectory();
  }

  private void assumeMounts() throws IOException, InterruptedException {
    Assumptions.assumeTrue(
        new ProcessBuilder("sh", "-c", "unshare -rm mount -t tmpfs none .")
                .directory(folder)
                .start()
                .waitFor()
            == 0,
        "needs a mount namespace");
  }

  @ParameterizedTest
  @CsvSource({
    "--append, true, Old Zoë name 张三",
    "--overwrite, false, Zoë name 张三",
  })
  void aTableThatIsAMountPointIsWritten(String mode, boolean isParentReadOnly, String rows)
      throws Exception {
    assumeMounts();
    Files.createDirectories(file("home/out").toPath());
    Files.createDirectories(file("disk/lost+found").toPath());
    Files.writeString(file("disk/part-00000.csv").toPath(), "name\nOld\n");
    String script =
        (isParentReadOnly ? "mount --bind -o ro home home && " : "")
            + "mount --bind disk home/out && exec \"$@\"";

    Call call =
        finish(
            start(
                SMALL + " --select name -o @home/out " + mode,
                "unshare",
                "-rm",
                "sh",
                "-c",
                script,
                "sh"));

    assertThat(call.exitCode()).as(call.err()).isZero();
    assertThat(Call.of("join @disk @disk --on name", folder).sortedLines()).isEqualTo(rows);
    assertThat(file("disk").list())
        .contains("lost+found")
        .noneMatch(name -> name.contains("tagjoin"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"home", "tmp"})
  void aFullDiskIsNamedAndLeftEmpty(String full) throws Exception {
    assumeMounts();
    String script =
        "mkdir home tmp && mount -t tmpfs -o size=256k none "
            + full
            + " && \"$@\"; code=$?; find home tmp -mindepth 1 -printf 'left: %p\\n' >&2; exit $code";

    Call call =
        finish(
            start(
                "join @hot.csv @hot.csv --on k --type semi --strategy packed" + TO_HOME,
                "unshare",
                "-rm",
                "sh",
                "-c",
                script,
                "sh"));

    assertThat(call.exitCode()).isOne();
    assertThat(call.err())
        .contains("A disk is full", folder + "/" + full)
        .doesNotContain("left: ", "\tat ");
  }

  @Test
  void rowsNearTheLimitJoinInASmallHeap() throws Exception {
    String cell = "x".repeat(15 << 20);
    try (java.io.Writer rows = Files.newBufferedWriter(file("wide.csv").toPath())) {
      rows.write("k,v\n");
      for (int key = 0; key < 8; key++) {
        rows.append(key + ",").append(cell).append('\n');
      }
    }
    Call call = finish(start("join @wide.csv @wide.csv --on k -o @out"));
    assertThat(call.err()).contains("Wrote 8 rows");
  }

  @Test
  void pagesOfAQuarterOfTheHeapAreShuffled() throws Exception {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      sql.execute(
          "COPY (SELECT i AS k, repeat(md5(i::VARCHAR), 16) AS v FROM range(400000) r(i)) TO '"
              + file("pages.parquet")
              + "'");
    }
    Call call = finish(start("join @pages.parquet @pages.parquet --on k -o @out"));
    assertThat(call.err()).contains("Wrote 400,000 rows (packed)");
  }

  @Test
  void aGigabyteLineIsRefusedInASmallHeap() throws Exception {
    try (RandomAccessFile sparse = new RandomAccessFile(file("places.csv"), "rw")) {
      sparse.setLength(1 << 30);
    }

    Call call = finish(start(SMALL));

    assertThat(call.exitCode()).isEqualTo(3);
    assertThat(call.err()).contains("places.csv", "line 4", "16 MiB");
  }
}
