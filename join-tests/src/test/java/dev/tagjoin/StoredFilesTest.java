package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.key.TaggedKey;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens what releases wrote: the keys and a left join's outputs of 1.0.0, and results of 1.1.0. */
class StoredFilesTest extends InWorkspace {
  private static Path stored(String name) throws Exception {
    return new Path(Resources.getResource("stored-1.0.0/" + name).toURI());
  }

  @Test
  void taggedKeysReadAndAreWrittenTheSame() throws Exception {
    List<TaggedKey> keys = new ArrayList<>();
    try (SequenceFile.Reader file =
        new SequenceFile.Reader(
            new Configuration(), SequenceFile.Reader.file(stored("keys.seq")))) {
      for (TaggedKey key = new TaggedKey(); file.next(key); key = new TaggedKey()) {
        keys.add(key);
      }
    }
    assertThat(keys)
        .containsExactly(
            new TaggedKey().set(new KeyWriter().putNull(), 0),
            new TaggedKey().set(new KeyWriter().putText("Zoë\0").putLong(-300), 1),
            new TaggedKey().set(new KeyWriter().putText("x".repeat(200)), 127),
            new TaggedKey().set(new KeyWriter().putBytes(new byte[] {0, 1, -1}), 2),
            new TaggedKey().set(new KeyWriter().putDecimal(new BigDecimal("-12.50")), 3),
            new TaggedKey()
                .set(new KeyWriter().putLong(42), 1)
                .setSortPart(new KeyWriter().reverseOrder().putLong(7)));
    assertThat(keys.get(1).parts()).containsExactly("Zoë\0", -300L);
    assertThat(keys.get(4).parts()).containsExactly(new BigDecimal("-12.5"));
  }

  @Test
  void aGzipResultFolderReadsWhole() throws Exception {
    assertThat(
            lines(TableJoin.of(JoinType.ANTI, Table.at(stored("result")).key("id"), table("k\n"))))
        .containsExactly(
            "id,name,town",
            ",nobody,",
            "1,Zoë,Malmö",
            "2,\"Bo, \"\"B\"\"\",北京",
            "3,\"two",
            "lines\",");
  }

  @Test
  void theSameJoinKeepsTheRejectsAndEveryFieldOfTheReport() throws Exception {
    Path rejects = work.fresh();
    JoinReport report =
        report(
            TableJoin.of(
                    JoinType.LEFT,
                    Table.at(stored("people.csv")).key("id"),
                    Table.at(stored("towns.csv")).key("id"))
                .reducers(2)
                .rejects(rejects));
    assertThat(lines(rejectedRows(rejects)))
        .isEqualTo(lines(rejectedRows(stored("rejects"))))
        .contains("left,43,\"4,too,wide\"");

    JsonNode before = new ObjectMapper().readTree(Workspace.read(stored("report.json")));
    JsonNode now = new ObjectMapper().readTree(report.toJson());
    assertKeepsFields(before, now);
    assertThat(now.get("output_rows")).isEqualTo(before.get("output_rows"));
    assertThat(now.get("matches_per_row")).isEqualTo(before.get("matches_per_row"));
    before
        .at("/inputs/left")
        .fields()
        .forEachRemaining(
            count ->
                assertThat(now.at("/inputs/left").get(count.getKey())).isEqualTo(count.getValue()));
  }

  private TableJoin rejectedRows(Path folder) {
    return TableJoin.of(JoinType.ANTI, Table.at(folder).key("source"), table("k\n"))
        .select("source", "position", "row");
  }

  private static void assertKeepsFields(JsonNode before, JsonNode now) {
    before
        .fields()
        .forEachRemaining(
            field -> {
              assertThat(now.path(field.getKey()).getNodeType())
                  .as(field.getKey())
                  .isEqualTo(field.getValue().getNodeType());
              assertKeepsFields(field.getValue(), now.get(field.getKey()));
            });
  }

  static Stream<String> resultsOfEachFormatAndCodec() throws Exception {
    return Workspace.names(new Path(Resources.getResource("stored-1.1.0").toURI())).stream();
  }

  @ParameterizedTest
  @MethodSource("resultsOfEachFormatAndCodec")
  void aResultOfReleaseOneOneReadsWhole(String name) throws Exception {
    Table stored = Table.at(new Path(Resources.getResource("stored-1.1.0/" + name).toURI()));

    assertThat(
            lines(
                TableJoin.of(JoinType.ANTI, stored.key("k").partitions(), table("k\n"))
                    .select(
                        "k", "p", "b", "price", "d", "s", "raw", "day", "local", "instant", "id",
                        "list", "struct", "map")))
        .endsWith(
            "1,a b,true,1.50,0.1,\"Zoë, \"\"Z\"\"\",AAE=,1500-06-15,2026-03-04T10:30:00.250,1950-06-01T12:00:00Z,"
                + "123e4567-e89b-12d3-a456-426614174000,\"[1,null]\",\"{\"\"x\"\":\"\"y\"\"}\",\"{\"\"m\"\":2}\"",
            "2,,,,,,,,,,,,,")
        .hasSize(3);
  }
}
