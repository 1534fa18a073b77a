package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.Field;
import dev.tagjoin.testing.Field.Sort;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the planner and the checks do for text, they do for typed tables. */
class FormatJoinsTest extends InWorkspace {
  private static final String ONE = "k,b\n1,x\n";

  private Table typed(Peer format, Sort sort, int count, IntFunction<Object> key) throws Exception {
    Field row = Field.of("", Sort.STRUCT, Field.of("k", sort), Field.of("v", Sort.LONG));
    List<Map<String, Object>> rows =
        IntStream.range(0, count)
            .mapToObj(n -> Map.of("k", key.apply(n), "v", BigDecimal.valueOf(n)))
            .toList();
    return Table.at(format.write(row, rows, work.fresh().suffix(format.suffix()))).key("k");
  }

  @ParameterizedTest
  @EnumSource(names = {"JSONL", "PARQUET", "ORC", "AVRO"})
  void findsHotKeysAndPrunes(Peer format) throws Exception {
    Table large = typed(format, Sort.LONG, 6000, n -> BigDecimal.valueOf(n % 2 == 0 ? 0 : n));
    TableJoin join =
        TableJoin.of(JoinType.LEFT, large, table(rows(50, n -> 101 * n)))
            .strategy(Strategy.PACKED)
            .reducers(4);

    JoinReport whole = report(join.bloom(Bloom.OFF));
    JoinReport pruned = report(join.bloom(Bloom.ON));

    assertThat(whole.plan().spreadKeys()).containsExactly("0");
    assertThat(pruned.shuffleBytes()).isLessThan(whole.shuffleBytes() * 3 / 4);
    assertThat(pruned.outputRows()).isEqualTo(6000);
    assertThat(pruned.inputs()).isEqualTo(whole.inputs());
    assertThat(pruned.inputs().get("left").matched()).isEqualTo(3025);
  }

  @ParameterizedTest
  @EnumSource(names = {"JSONL", "PARQUET", "ORC", "AVRO"})
  void checksKeysAndKeepsTheUnmatched(Peer format) throws Exception {
    Table left = typed(format, Sort.STRING, 3, List.of("a", "a", "B")::get);
    Table right = table("k,b\na,1\nb,2\n");

    JoinReport report =
        report(TableJoin.of(JoinType.INNER, left, right).unmatched(work.path("rest")));

    assertThat(report.nearMisses()).extracting(JoinReport.NearMiss::cause).containsExactly("case");
    assertThat(lines(TableJoin.of(JoinType.LEFT, Table.at(work.path("rest/left")).key("k"), right)))
        .containsExactly("k,v,b", "B,2,");
    assertThatThrownBy(() -> report(TableJoin.of(JoinType.INNER, left.copy().unique(), right)))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("'a'");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void aCutFileIsNamedAndNeverSkipped(Peer format) throws Exception {
    Field row = Field.of("", Sort.STRUCT, Field.of("k", Sort.STRING));
    byte[] whole =
        Files.readAllBytes(
            Workspace.local(format.write(row, List.of(Map.of("k", "1")), work.fresh())).toPath());
    Path cut = work.file("cut" + format.suffix(), Arrays.copyOf(whole, whole.length - 5));

    assertThatThrownBy(
            () ->
                report(
                    TableJoin.of(JoinType.INNER, Table.at(cut).key("k"), table(ONE)).skipBadRows()))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("cut" + format.suffix());
  }

  private TableJoin withJson(String lines) {
    return TableJoin.of(
        JoinType.SEMI,
        Table.at(work.file(work.fresh().getName() + ".jsonl", lines)).key("k"),
        table(ONE));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          12345678901234567890 | -1                     | 12345678901234567890 | -1
          1.50                 | 2.25                   | 1.50                 | 2.25
          0.1                  | 1e300                  | 0.1                  | 1E+300
          -0.0                 | NaN                    | -0.0                 | "NaN"
          1                    | 0.12345678901234567891 | 1.00000000000000000000 | 0.12345678901234567891
          1e999                | 1                      | 1e999                | 1
          1                    | "1"                    | 1                    | "1"
          { "a" : [1.10, {}] } | "\\u00e9\\n"           | {"a":[1.10,{}]}      | "é\\n"
          """)
  void jsonValuesStayExact(String first, String second, String firstOut, String secondOut) {
    Path out = work.path("out.jsonl");
    withJson("{\"k\":1,\"v\":" + first + "}\r\n \n{\"v\":" + second + ",\"k\":1} ")
        .writeTo(TableSink.file(out))
        .run();

    assertThat(Workspace.read(out).lines())
        .containsExactlyInAnyOrder(
            "{\"k\":1,\"v\":" + firstOut + "}", "{\"k\":1,\"v\":" + secondOut + "}");
  }

  @Test
  void badJsonLinesAreRejectedAndAddNoColumn() {
    List<String> bad =
        List.of(
            "[1]",
            "7",
            "{\"k\":1,\"x\":",
            "{\"k\":1}{\"k\":1}",
            "{\"k\":1,\"k\":1}",
            "{\"k\":1,\"y\":\"\\ud800\"}",
            "oops");
    String text =
        bad.stream()
            .map(line -> "{\"k\":1}\n" + line + "\n")
            .collect(Collectors.joining("", "\uFEFF", "{\"k\":1,\"late\":true}"));

    assertThatThrownBy(() -> report(withJson(text)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("line 2");
    TableJoin lenient = withJson(text).skipBadRows();
    assertThat(lines(lenient))
        .containsExactly("k,late", "1,", "1,", "1,", "1,", "1,", "1,", "1,", "1,true");
    assertThat(report(lenient).inputs().get("left").rejected()).isEqualTo(bad.size());
  }

  /** One record with the key 1 and the field v, given in Avro's JSON. */
  private TableJoin withAvro(String type, String value) throws IOException {
    String fields = "[{'name':'k','type':'int'},{'name':'v','type':" + type + "}]";
    Schema schema =
        new Schema.Parser()
            .parse(("{'type':'record','name':'r','fields':" + fields + "}").replace('\'', '"'));
    Path path = work.fresh().suffix(".avro");
    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      String json = ("{'k':1,'v':" + value + "}").replace('\'', '"');
      out.create(schema, Workspace.local(path))
          .append(
              new GenericDatumReader<>(schema)
                  .read(null, DecoderFactory.get().jsonDecoder(schema, json)));
    }
    return TableJoin.of(JoinType.SEMI, Table.at(path).key("k"), table(ONE));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'enum','name':'e','symbols':['A','B']}                | 'B'            | "B"
          ['null','int','long']                                         | {'int':-3}     | -3
          ['float','double']                                            | {'float':1.5}  | 1.5
          ['int','null','string']                                       | {'string':'s'} | {"member0":null,"member1":"s"}
          {'type':'fixed','name':'f','size':3,'logicalType':'decimal','precision':5,'scale':2} | 'ÿÿ\\u0000' | -2.56
          {'type':'int','logicalType':'time-millis'}                    | 61001          | "00:01:01.001"
          {'type':'long','logicalType':'local-timestamp-millis'}        | -1             | "1969-12-31T23:59:59.999"
          {'type':'string','logicalType':'uuid'} | '123e4567-e89b-12d3-a456-426614174000' | "123e4567-e89b-12d3-a456-426614174000"
          {'type':'fixed','name':'f','size':12,'logicalType':'duration'} | '\\u0001\\u0000\\u0000\\u0000\\u0002\\u0000\\u0000\\u0000\\u0003\\u0000\\u0000\\u0000' | "P1M2DT0.003S"
          """)
  void avrosOwnTypesPassThroughAvro(String type, String value, String json) throws IOException {
    withAvro(type, value).writeTo(TableSink.file(work.path("again.avro"))).run();
    TableJoin.of(JoinType.SEMI, Table.at(work.path("again.avro")).key("k"), table(ONE))
        .writeTo(TableSink.file(work.path("out.jsonl")))
        .run();

    assertThat(Workspace.read(work.path("out.jsonl"))).isEqualTo("{\"k\":1,\"v\":" + json + "}\n");
  }

  @Test
  void whatAFormatCannotHoldIsRefusedByName() throws IOException {
    TableSink orc = TableSink.folder(work.path("out.orc"));

    assertThatThrownBy(
            withAvro("{'type':'int','logicalType':'time-millis'}", "1").writeTo(orc)::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll("'v'", "time(3)");
    assertThatThrownBy(
            withAvro("{'type':'long','logicalType':'timestamp-millis'}", "-1").writeTo(orc)::run)
        .isInstanceOf(JoinException.class)
        .hasMessageContainingAll("'v'", "1969-12-31T23:59:59.999Z");
    assertThatThrownBy(withAvro("['null','r']", "null").writeTo(orc)::run)
        .hasMessageContaining("can contain itself");
    assertThatThrownBy(withAvro("'int'", "1").writeTo(orc.compress("bzip2"))::run)
        .hasMessageContaining("ORC has no codec 'bzip2'");
    assertThat(Workspace.local(work.path("out.orc"))).doesNotExist();
  }
}
