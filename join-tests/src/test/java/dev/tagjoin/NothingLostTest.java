package dev.tagjoin;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deliverables appear whole or not at all, and no scratch file stays. */
class NothingLostTest extends InWorkspace {
  private static final Semaphore STARTED = new Semaphore(0);

  private Join join(TaskFunction<Row, String> select) {
    String numbers =
        IntStream.range(0, 3000).mapToObj(number -> number + "\n").collect(Collectors.joining());
    return Join.left(numbers("left", numbers), numbers("right", "1\n2\n"))
        .select(select)
        .writeTo(Sink.lines(work.path("home/out")))
        .unmatched(work.path("home/unmatched"))
        .report(work.path("home/report.json"))
        .tmpDir(work.path("scratch, with a space"))
        .reducers(3);
  }

  private Source<Integer> numbers(String name, String lines) {
    return Source.<Integer>lines(name, work.file(lines), Integer::valueOf)
        .key(KeyExtractor.ofInt(number -> number));
  }

  private List<Object> state() {
    return List.of(
        Workspace.names(work.path("home")),
        Workspace.lines(work.path("home/out"), 0),
        Workspace.lines(work.path("home/unmatched/left"), 0),
        Workspace.names(work.path("scratch, with a space")));
  }

  private static String failLate(Row row) {
    checkState(!row.toString().contains("2999"), "too late");
    return "new";
  }

  @Test
  void aFailedTaskLeavesNothingAndReachesTheCaller() {
    assertThatThrownBy(join(NothingLostTest::failLate)::run)
        .isInstanceOf(JoinException.class)
        .hasMessageContaining("'2999'")
        .hasRootCauseMessage("too late");

    assertThat(Workspace.names(work.path("home"))).isEmpty();
    assertThat(Workspace.names(work.path("scratch, with a space"))).isEmpty();
  }

  @Test
  void oldOutputsSurviveEveryFailureAndYieldToSuccess() {
    join(row -> "old").run();
    List<Object> before = state();

    assertThatThrownBy(join(row -> "new")::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("overwrite()");
    assertThatThrownBy(join(NothingLostTest::failLate).overwrite()::run)
        .isInstanceOf(JoinException.class);
    assertThat(state()).isEqualTo(before);
    assertThat(Workspace.read(work.path("home/report.json"))).contains("\"failed\"");
    assertThatThrownBy(join(row -> "new").overwrite().maxUnmatched(5)::run)
        .isInstanceOf(CheckFailedException.class);
    assertThat(Workspace.lines(work.path("home/out"), 0)).hasSize(3000).containsOnly("old");

    join(row -> "new").overwrite().run();
    assertThat(Workspace.lines(work.path("home/out"), 0)).hasSize(3000).containsOnly("new");
    assertThat(Workspace.names(work.path("home")))
        .containsExactly("out", "report.json", "unmatched");
  }

  @Test
  void anInterruptStopsTheJobAndCleansUp() throws InterruptedException {
    String ones = "1\n".repeat(100_000);
    Join endless =
        Join.inner(numbers("left", ones), numbers("right", ones))
            .select(
                row -> {
                  if (STARTED.availablePermits() == 0) {
                    STARTED.release();
                  }
                  return "";
                })
            .writeTo(Sink.lines(work.path("home/out")))
            .tmpDir(work.path("scratch"));
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Thread runner = new Thread(() -> failure.set(catchThrowable(endless::run)));

    runner.start();
    STARTED.acquire();
    runner.interrupt();
    runner.join();

    assertThat(failure.get()).isInstanceOf(JoinException.class).hasMessageContaining("interrupted");
    assertThat(Workspace.names(work.path("home"))).isEmpty();
    assertThat(Workspace.names(work.path("scratch"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"data", "data/in.csv", "data/deeper/out", "link"})
  void refusesAnOutputThatOverlapsAnInput(String output) throws IOException {
    Path input = work.file("data/in.csv", "k\n1\n");
    Files.createSymbolicLink(
        Workspace.local(work.path("link")).toPath(), Workspace.local(input.getParent()).toPath());
    TableJoin join =
        TableJoin.of(JoinType.INNER, Table.at(input.getParent()).key("k"), table("k\n1\n"))
            .writeTo(TableSink.folder(work.path(output)))
            .overwrite();

    assertThatThrownBy(join::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("overlaps");
    assertThat(Workspace.read(input)).isEqualTo("k\n1\n");
  }

  @Test
  void oneFileNeverReplacesAFolder() {
    Path kept = work.file("docs.json/thesis.txt", "mine");
    TableJoin join = inner("k\n1\n", "k\n1\n").overwrite();

    assertThatThrownBy(join.writeTo(TableSink.file(kept.getParent()))::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("is a folder");
    assertThatThrownBy(() -> report(join.report(kept.getParent())))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("is a folder");
    assertThat(Workspace.read(kept)).isEqualTo("mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"home", "scratch, with a space"})
  void aRunWhoseFilesWereRemovedPublishesNothing(String folder) {
    File removed = Workspace.local(work.path(folder));
    Join join =
        join(
            row -> {
              if (row.toString().contains("2999")) {
                com.google.common.io.Files.fileTraverser()
                    .depthFirstPostOrder(removed)
                    .forEach(
                        file -> {
                          if (file.getName().equals("intact")
                              || file.getName().equals("part-m-00000")) {
                            file.delete();
                          }
                        });
              }
              return "";
            });

    assertThatThrownBy(join::run)
        .isInstanceOf(JoinException.class)
        .hasMessageContaining(folder.equals("home") ? "was removed" : "rows would be missing");
    assertThat(Workspace.names(work.path("home"))).isEmpty();
  }

  @Test
  void twoJoinsRunAtOnceAndOneMayFail() {
    TableJoin good =
        inner(rows(20_000, row -> row), rows(20_000, row -> 2 * row))
            .reducers(2)
            .writeTo(TableSink.folder(work.path("home/good")));
    Join bad = join(NothingLostTest::failLate);

    CompletableFuture<Throwable> failure =
        CompletableFuture.supplyAsync(() -> catchThrowable(bad::run));
    JoinReport report = good.run();

    assertThat(failure.join()).hasRootCauseMessage("too late");
    assertThat(report.outputRows()).isEqualTo(10_000);
    assertThat(Workspace.lines(work.path("home/good"), 1)).hasSize(10_000).doesNotHaveDuplicates();
    assertThat(Workspace.names(work.path("home"))).containsExactly("good");
  }

  @Test
  void ofTwoJoinsToOneOutputExactlyOneWins() {
    Path out = work.path("home/out");
    List<CompletableFuture<Throwable>> runs =
        Stream.of("a", "b")
            .map(
                value ->
                    inner("k,v\n1," + value + "\n2," + value + "\n", "k\n1\n2\n")
                        .select("v")
                        .writeTo(TableSink.folder(out)))
            .map(join -> CompletableFuture.supplyAsync(() -> catchThrowable(join::run)))
            .toList();

    assertThat(runs.stream().map(CompletableFuture::join).filter(Objects::nonNull))
        .singleElement()
        .isInstanceOf(JoinException.class);
    assertThat(Workspace.lines(out, 1)).isIn(List.of("a", "a"), List.of("b", "b"));
    assertThat(Workspace.names(work.path("home"))).containsExactly("out");
  }
}
