package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a failed check leaves behind, and what a report says beside its counts. */
class EvidenceTest extends InWorkspace {
  private TableJoin keepingEvidence(TableJoin join) {
    return join.report(work.path("home/report.json"))
        .unmatched(work.path("home/lone"))
        .rejects(work.path("home/bad"))
        .writeTo(TableSink.folder(work.path("home/out")));
  }

  private JsonNode json() throws IOException {
    return new ObjectMapper().readTree(Workspace.read(work.path("home/report.json")));
  }

  /** Each check as its values. */
  private List<String> checks() throws IOException {
    return Streams.stream(json().get("checks"))
        .map(check -> Streams.stream(check).map(JsonNode::asText).collect(Collectors.joining(" ")))
        .toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED", "BROADCAST"})
  void aLimitOnTotalsLeavesAllButTheResult(Strategy strategy) throws IOException {
    TableJoin join =
        keepingEvidence(inner("k,a\n1,x\n2,y\n,z\n3,too,wide\n", "k,b\n1,p\n4,q\n"))
            .strategy(strategy)
            .splitSize(12)
            .maxUnmatched(1)
            .maxOutputRows(5)
            .skipBadRows(1);

    assertThatThrownBy(join::run)
        .isInstanceOfSatisfying(
            CheckFailedException.class,
            failed ->
                assertThat(List.of(failed.check(), failed.source()))
                    .containsExactly("max-unmatched", "left"));

    assertThat(Workspace.names(work.path("home"))).containsExactly("bad", "lone", "report.json");
    assertThat(Workspace.lines(work.path("home/lone/left"), 1))
        .containsExactlyInAnyOrder("2,y", ",z");
    assertThat(Workspace.lines(work.path("home/lone/right"), 1)).containsExactly("4,q");
    assertThat(Workspace.lines(work.path("home/bad"), 1))
        .singleElement()
        .asString()
        .contains("3,too,wide");
    assertThat(
            Stream.of("/status", "/complete", "/output", "/inputs/left/read")
                .map(json()::at)
                .map(JsonNode::asText))
        .containsExactly("failed", "true", "null", "4");
    assertThat(checks())
        .containsExactly(
            "max-unmatched failed 1 left 1 2",
            "max-output-rows passed null null 5 1",
            "max-bad-rows passed null null 1 1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void neitherAFileNorAStreamGetsAResult(boolean toFile) throws IOException {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    Path old = work.file("home/out.csv", "old");
    TableJoin join =
        inner("k\n1\n2\n", "k\n1\n")
            .maxUnmatched(0)
            .overwrite()
            .report(work.path("home/report.json"))
            .writeTo(toFile ? TableSink.file(old) : TableSink.stream(stream));

    assertThatThrownBy(join::run).isInstanceOf(CheckFailedException.class);

    assertThat(stream.size()).isZero();
    assertThat(Workspace.read(old)).isEqualTo("old");
    assertThat(checks()).containsExactly("max-unmatched failed 1 left 0 1");
  }

  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED", "BROADCAST"})
  void aRunThatIsStoppedLeavesItsReportAndNoHalfLists(Strategy strategy) throws IOException {
    TableJoin join =
        keepingEvidence(
                TableJoin.of(JoinType.LEFT, table("k\n1\n2\n"), table("k\n1\n1\n").unique()))
            .strategy(strategy)
            .maxUnmatched(9);

    assertThatThrownBy(join::run).isInstanceOf(CheckFailedException.class);

    assertThat(Workspace.names(work.path("home"))).containsExactly("report.json");
    assertThat(json().get("complete").asBoolean(true)).isFalse();
    assertThat(json().get("error").asText()).contains("'1'");
    assertThat(json().at("/inputs/right").fieldNames())
        .toIterable()
        .containsExactly("paths", "snapshot", "key", "options");
    assertThat(checks())
        .containsExactly(
            "unique failed 1 right null null", "max-unmatched undecided 1 left 9 null");
  }

  @Test
  void aChainKeepsTheCountsOfTheJobsThatFinished() throws IOException {
    TableJoin join =
        keepingEvidence(
                TableJoin.of(
                        JoinType.INNER, table("k,n\n1,a\n2,a\n3,b\n"), table("k\n1\n2\n").unique())
                    .then(JoinType.LEFT, table("k\na\n"), "n")
                    .uniqueLeft())
            .strategy(Strategy.PACKED);

    assertThatThrownBy(join::run).isInstanceOf(CheckFailedException.class);
    assertThatThrownBy(join.report(work.path("page.html"))::run)
        .isInstanceOf(CheckFailedException.class);

    assertThat(checks())
        .containsExactly("unique passed 1 right null null", "unique failed 2 left null null");
    assertThat(json().at("/steps/0/output_rows").asLong()).isEqualTo(2);
    assertThat(json().at("/steps/1").has("output_rows")).isFalse();
    assertThat(Workspace.read(work.path("page.html")))
        .contains("<b>1</b> lost (33.3%)", "unfinished", "The run stopped");
  }

  @Test
  void tooManyBadRowsAreAFailedCheckButOneThatMayNotBeSkippedIsNone() throws IOException {
    TableJoin join = inner("k\n1\n", "k\n1,a\n2,b\n").report(work.path("home/report.json"));

    assertThatThrownBy(() -> report(join)).isInstanceOf(BadRowException.class);
    assertThat(Workspace.names(work.path("home"))).isEmpty();

    assertThatThrownBy(
            () ->
                report(
                    inner("k\n1\n", "k\n1,a\n2,b\n")
                        .report(work.path("home/report.json"))
                        .skipBadRows(1)))
        .isInstanceOf(BadRowException.class);
    assertThat(checks()).singleElement().asString().startsWith("max-bad-rows failed");
  }

  @Test
  void aTypedJoinLeavesEvidenceToo() throws IOException {
    Source<String> all =
        Source.<String>lines("all", work.file("a\nb\n"), line -> line)
            .key(KeyExtractor.ofText(line -> line));
    Source<String> some =
        Source.<String>lines("some", work.file("a\n"), line -> line)
            .key(KeyExtractor.ofText(line -> line));
    Join join =
        Join.left(all, some)
            .select(row -> row.get(all))
            .writeTo(Sink.lines(work.path("home/out")))
            .maxUnmatched(0)
            .unmatched(work.path("home/lone"))
            .report(work.path("home/report.json"));

    assertThatThrownBy(join::run).isInstanceOf(CheckFailedException.class);

    assertThat(Workspace.names(work.path("home"))).containsExactly("lone", "report.json");
    assertThat(Workspace.lines(work.path("home/lone/all"), 0)).containsExactly("b");
    assertThat(json().get("type").asText()).isEqualTo("left");
    assertThat(checks()).containsExactly("max-unmatched failed 1 all 0 1");
  }

  @Test
  void aReportNamesItsFilesKeysOptionsAndTime() throws IOException {
    Path left = work.file("K,t\n1,5\n");
    Table right =
        Table.from(new ByteArrayInputStream("id;at\n1;4\n".getBytes(UTF_8)))
            .key("1")
            .nullToken("NA");
    Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);

    keepingEvidence(
            TableJoin.of(JoinType.LEFT, Table.at(left).key("k"), right)
                .asOf("t", "at", Direction.NEAREST)
                .trim()
                .indicator())
        .run();

    JsonNode json = json();
    assertThat(
            Stream.of(
                    "/status", "/type", "/output", "/inputs/left/paths/0", "/inputs/right/paths/0")
                .map(field -> json.at(field).asText()))
        .containsExactly(
            "succeeded", "left", work.path("home/out").toString(), left.toString(), "-");
    assertThat(
            Stream.of("/inputs/left/key", "/inputs/right/key", "/options", "/checks")
                .map(field -> json.at(field).toString()))
        .containsExactly("[\"K\"]", "[\"id\"]", "[\"indicator()\"]", "[]");
    assertThat(json.at("/inputs/right/options/0").asText()).isEqualTo("nullToken(\"NA\")");
    assertThat(json.at("/steps/0/options").toString()).contains("asOf(t=at)", "trim()", "NEAREST");
    assertThat(Instant.parse(json.get("started").asText())).isBetween(before, Instant.now());
    assertThat(json.get("seconds").decimalValue()).isPositive();
  }
}
