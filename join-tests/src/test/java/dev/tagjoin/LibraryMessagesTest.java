package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/**
 * Holds what a wrong call says against library-messages.txt. Run with -Dsnapshot=write to accept a
 * change.
 */
class LibraryMessagesTest extends InWorkspace {
  private static final String SNAPSHOT = "src/test/resources/library-messages.txt";
  private final StringBuilder seen = new StringBuilder();

  private Source<String> lines(String name, String content) {
    return Source.<String>lines(name, work.file(name + ".txt", content), line -> line)
        .key(KeyExtractor.ofField(',', 0));
  }

  private Join plain() {
    return Join.inner(lines("left", "1,a\n1,b\n2,c\n"), lines("right", "1,x\n"));
  }

  private Table csv(String name, String content) {
    return Table.at(work.file(name + ".csv", content)).key("k");
  }

  private TableJoin tables(String right) {
    return TableJoin.of(JoinType.INNER, csv("left", "k,v\n1,a\n"), csv("right", right));
  }

  private static JoinReport run(Join join) {
    return Results.of(join, Row::toString).report();
  }

  private void fails(String title, ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    assertThat(thrown).as(title).isInstanceOf(JoinException.class);
    note(title, thrown.getClass().getSimpleName() + ": " + thrown.getMessage());
  }

  private void note(String title, Object text) {
    seen.append("# ")
        .append(title)
        .append('\n')
        .append(text.toString().replace(work.path("") + "/", "@"))
        .append("\n\n");
  }

  @Test
  void messagesAreAsRecordedAndNameNoFlag() throws IOException {
    wrongCalls();
    conflicts();
    badData();
    File snapshot = new File(SNAPSHOT);
    if ("write".equals(System.getProperty("snapshot"))) {
      Files.writeString(snapshot.toPath(), seen);
    }

    assertThat(seen.toString())
        .doesNotContainPattern("--[a-z]")
        .isEqualTo(Files.readString(snapshot.toPath()));
  }

  private void wrongCalls() {
    Source<String> one = lines("one", "1\n");
    fails("no output", () -> plain().run());
    fails("no key", () -> run(Join.inner(Source.of("bare", List.of(1)), one)));
    fails("missing file", () -> run(Join.inner(lines("left", "").addPath(work.path("gone")), one)));
    fails(
        "existing output",
        () -> plain().select(Row::toString).writeTo(Sink.lines(work.file("old", "x"))).run());
    fails("no reducers", () -> plain().reducers(0));
    fails("negative limit", () -> plain().maxUnmatched(-1));
    fails("tolerance alone", () -> run(plain().tolerance(BigDecimal.ONE)));
    fails("open ends alone", () -> run(plain().openEnds()));
    fails("as-of without times", () -> run(plain().asOf(Direction.BACKWARD)));
    fails(
        "inexact strategy",
        () ->
            run(
                Join.inner(lines("left", "1\n").sortedBy(KeyExtractor.ofField(',', 0)), one)
                    .strategy(Strategy.PACKED)));
    fails(
        "unknown codec",
        () ->
            plain()
                .select(Row::toString)
                .writeTo(Sink.lines(work.path("out")).compress("rar"))
                .run());
    fails("report's suffix", () -> plain().report(work.path("report.txt")));
    fails(
        "a job that needs a client",
        () ->
            plain()
                .overwrite()
                .select(Row::toString)
                .writeTo(Sink.lines(work.path("out")))
                .job(new Configuration()));
    fails("unshippable record", () -> Source.of("things", List.of(new Object())));
    fails(
        "too much in memory", () -> Source.of("large", Collections.nCopies(17, new byte[1 << 20])));
    fails(
        "header of a table",
        () -> run(Join.inner(Source.table("table", csv("table", "k\n1\n")).skipHeader(), one)));
    fails(
        "columns of a stranger",
        () ->
            plain()
                .columnsOf(Source.table("other", csv("other", "k\n")))
                .writeTo(TableSink.folder(work.path("out")))
                .run());
    fails("a column's class", () -> plain().column("list", Thread.class, row -> null));
    fails("unknown key column", () -> text(tables("id,v\n1,a\n")));
    fails("unknown selected column", () -> text(tables("k\n1\n").select("w")));
    fails("changed only", () -> text(tables("k\n1\n").changedOnly()));
  }

  private void conflicts() {
    fails("two limits", () -> plain().maxUnmatched(0).maxUnmatched(5));
    fails("first and last", () -> plain().firstMatch().lastMatch());
    fails("two directions", () -> plain().asOf(Direction.BACKWARD).asOf(Direction.FORWARD));
    fails(
        "two tolerances", () -> plain().tolerance(Duration.ofMinutes(1)).tolerance(BigDecimal.ONE));
    fails(
        "two sinks",
        () ->
            tables("k\n")
                .writeTo(TableSink.folder(work.path("a")))
                .writeTo(TableSink.folder(work.path("b"))));
    fails("two selections", () -> tables("k\n").select("k").select("v"));
    fails("two separators", () -> csv("table", "").delimiter(',').delimiter(';'));
    fails(
        "two columns of one name",
        () -> plain().column("a", Row::toString).column("A", Row::toString));
  }

  private void badData() {
    Source<String> one = lines("one", "1\n");
    fails(
        "a parser throws",
        () ->
            run(
                Join.inner(
                    Source.<Integer>lines("numbers", work.file("n.txt", "x\n"), Integer::valueOf)
                        .key(KeyExtractor.ofText(Object::toString)),
                    one)));
    fails(
        "an extractor throws",
        () -> run(Join.inner(lines("left", "1\n").key(KeyExtractor.ofField(',', 4)), one)));
    fails(
        "a filter throws",
        () ->
            run(Join.inner(lines("left", "x\n").filter(line -> Integer.parseInt(line) > 0), one)));
    fails(
        "select throws",
        () -> Results.of(Join.left(lines("left", "2\n"), one), row -> row.get(one)));
    fails("select gives null", () -> Results.of(plain(), row -> null));
    fails(
        "a decimal loses digits",
        () ->
            plain()
                .column("a", Row::toString)
                .decimal("sum", 3, 1, row -> new BigDecimal("0.25"))
                .writeTo(TableSink.folder(work.path("out")))
                .run());
    fails("a short row", () -> text(tables("k,w\n1,a\n2\n")));
    fails("a repeated key", () -> run(plain().uniqueLeft()));
    fails("unmatched rows", () -> run(plain().maxUnmatched(0)));
    note(
        "near misses of a typed join",
        run(Join.inner(lines("left", "ann\n007\n"), lines("right", "ANN \n7\n")))
            .nearMisses()
            .stream()
            .map(JoinReport.NearMiss::remedy)
            .sorted()
            .toList());
  }

  @Test
  void aSettingMayBeRepeatedAndTuningReplaced() {
    assertThat(
            run(plain().maxUnmatched(1).maxUnmatched(1).reducers(3).reducers(2)).plan().reducers())
        .isEqualTo(2);
  }

  @Test
  void theLibraryHoldsNoFlag() throws IOException {
    try (Stream<java.nio.file.Path> files =
        Stream.concat(
            Files.walk(Paths.get("../join-core/src/main/java")),
            Files.walk(Paths.get("../join-connectors"))
                .filter(file -> file.toString().contains("/src/main/java/")))) {
      // The flags in LocalRights are those of cp, which it runs.
      assertThat(
              files.filter(file -> Files.isRegularFile(file) && !file.endsWith("LocalRights.java")))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content(UTF_8)
                      .doesNotContainPattern("\"([^\"\\n]* )?--[a-z]+[-\" ]"));
    }
  }

  @Test
  void aBuilderThatHasRunMayBeSetAnew() {
    Join join = Join.inner(lines("left", "1\n"), lines("right", "1,a\n1,b\n"));

    assertThat(Results.of(join.firstMatch(), Row::toString).lines()).containsExactly("[1, 1,a]");
    assertThat(Results.of(join.lastMatch(), Row::toString).lines()).containsExactly("[1, 1,b]");
  }
}
