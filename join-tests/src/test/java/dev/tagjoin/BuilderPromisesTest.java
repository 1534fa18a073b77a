package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.junit.jupiter.api.Test;

/** What a program says to the library is done, once, or refused. */
class BuilderPromisesTest extends InWorkspace {
  private static final AtomicLong SENT = new AtomicLong();

  @Test
  void aTableThatASourceHasTakenRefusesChanges() {
    Table table = table("k,v\n1,a\n");
    Source.table("rows", table);
    assertThatThrownBy(() -> table.where("v=b"))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("copy()");
  }

  @Test
  void aBuilderThatHasRunTakesAnotherSearch() {
    TableJoin join = inner("k,at,end\n1,5,8\n", "k,from,to\n1,1,9\n1,4,6\n1,7,7\n");
    for (int round = 0; round < 2; round++) {
      assertThat(report(join.asOf("at", "from", Direction.BACKWARD)).outputRows()).isEqualTo(1);
      assertThat(report(join.between("at", "from", "to")).outputRows()).isEqualTo(2);
      assertThat(report(join.overlaps("at", "end", "from", "to")).outputRows()).isEqualTo(3);
    }
  }

  @Test
  void aColumnThatIsAddedAfterTheSinkIsWritten() {
    Path file = work.path("late.csv");
    TableSelection columns =
        Join.inner(Source.table("l", table("k\n1\n")), Source.table("r", table("k\n1\n")))
            .column("a", row -> "1");
    Join join = columns.writeTo(TableSink.file(file));
    columns.column("b", row -> "2");
    join.run();
    assertThat(Workspace.read(file)).isEqualTo("a,b\n1,2\n");
  }

  private static List<String> keys(Source<?> left, Source<?> right) {
    List<String> found = new ArrayList<>();
    Join.inner(left, right).select(row -> "match").writeTo(Sink.collect(found)).run();
    return found;
  }

  @Test
  void stringsThatAreStoredAsBytesMatchTextOrAreRefused() {
    Path stored = work.path("bytes.parquet");
    TableJoin.of(JoinType.ANTI, table("k\nQW5u\n").columnType("k", "bytes"), table("k\n"))
        .writeTo(TableSink.file(stored))
        .run();
    Source<TableRow> bytes = Source.table("bytes", Table.at(stored).key("k"));
    Source<TableRow> strings =
        Source.table("strings", Table.at(stored).key("k").columnType("k", "string"));
    for (Source<?> text :
        List.of(
            Source.table("text", table("k\nAnn\n")),
            Source.of("text", List.of("Ann")).key(KeyExtractor.ofText(name -> name)))) {
      assertThatThrownBy(() -> keys(bytes, text)).hasMessageContaining("look like strings");
      assertThat(keys(strings, text)).hasSize(1);
    }
    assertThatThrownBy(
            () ->
                report(
                    TableJoin.of(
                        JoinType.ANTI, Table.at(stored).key("k").where("k=Ann"), table("k\n"))))
        .hasMessageContaining("look like strings");
    assertThat(
            report(
                    TableJoin.of(
                        JoinType.INNER,
                        Table.at(stored).key("k"),
                        table("k\nAnn\n").columnType("k", "string")))
                .outputRows())
        .isOne();
  }

  @Test
  void instantsTakeNoToleranceWithoutAUnit() {
    Source<Long> left =
        Source.of("left", List.of(5L)).sortedBy(KeyExtractor.ofInstant(Instant::ofEpochSecond));
    Source<Long> right =
        Source.of("right", List.of(1L)).sortedBy(KeyExtractor.ofInstant(Instant::ofEpochSecond));
    Join join = Join.inner(left, right).asOf(Direction.BACKWARD).tolerance(BigDecimal.TEN);
    assertThatThrownBy(() -> join.select(row -> "").writeTo(Sink.collect(new ArrayList<>())).run())
        .hasMessageContaining("Duration");
  }

  record Names(String name, String nAme) {}

  @Test
  void aRecordCannotHaveOneNameInTwoCases() {
    assertThatThrownBy(() -> Sink.table(TableSink.folder(work.fresh()), Names.class))
        .hasMessageContaining("Two columns are named");
  }

  /** Counts its rows, and cannot take one back. */
  static final class Queue extends NullOutputFormat<String, String> {
    @Override
    public RecordWriter<String, String> getRecordWriter(TaskAttemptContext context) {
      return new RecordWriter<>() {
        @Override
        public void write(String key, String value) {
          SENT.incrementAndGet();
        }

        @Override
        public void close(TaskAttemptContext ended) {}
      };
    }
  }

  @Test
  void aSinkWithoutFilesGetsEachRowOnce() {
    // The file is large enough for its columns to be guessed, and one row has a further field.
    int rows = 40_000;
    String note = "x".repeat(120);
    Path events =
        work.file(
            "events.jsonl",
            IntStream.range(0, rows)
                .mapToObj(
                    row ->
                        "{\"k\":1,\"note\":\""
                            + note
                            + "\""
                            + (row == 31_234 ? ",\"late\":1}\n" : "}\n"))
                .collect(Collectors.joining()));
    SENT.set(0);
    Join.inner(
            Source.table("events", Table.at(events).key("k")),
            Source.table("keys", table("k\n1\n")))
        .select(row -> "sent")
        .writeTo(Sink.format(Queue::new).<String>from(text -> Map.entry(text, text)))
        .run();
    assertThat(SENT).hasValue(rows);
  }
}
