package dev.tagjoin.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark writes each of its types in each format, and reads them back from each of ours. */
class TypesTest extends WithSpark {
  /** A column's name, its value in Spark's SQL, and that value in our JSON. */
  private record Sample(String name, String sql, String json) {}

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("yes", "true", "true"),
          new Sample("tiny", "-128Y", "-128"),
          new Sample("small", "32767S", "32767"),
          new Sample("big", "-9223372036854775807L", "-9223372036854775807"),
          new Sample("single", "0.1F", "0.1"),
          new Sample("wide", "double('-inf')", "\"-Infinity\""),
          new Sample("price", "cast(-1.5 as decimal(9, 2))", "-1.50"),
          new Sample(
              "huge",
              "cast('12345678901234567890.5' as decimal(38, 3))",
              "12345678901234567890.500"),
          new Sample("word", "'Zoë'", "\"Zoë\""),
          new Sample("blank", "''", "\"\""),
          new Sample("raw", "x'00ff'", "\"AP8=\""),
          new Sample("first_day", "date'0001-01-01'", "\"0001-01-01\""),
          new Sample("last_day", "date'9999-12-31'", "\"9999-12-31\""),
          new Sample(
              "instant",
              "timestamp'2026-07-01 08:00:00.123456'",
              "\"2026-07-01T12:00:00.123456Z\""),
          new Sample(
              "before_1970", "timestamp'1950-06-01 12:00:00.5Z'", "\"1950-06-01T12:00:00.500Z\""),
          new Sample("julian", "timestamp'1500-06-15 12:00:00Z'", "\"1500-06-15T12:00:00Z\""),
          new Sample("skipped", "timestamp_ntz'2026-03-08 02:30:00'", "\"2026-03-08T02:30:00\""),
          new Sample("span", "interval '5' second", "\"PT5S\""),
          new Sample("months", "interval '1-2' year to month", "\"P14M\""),
          new Sample("list", "array(date'1500-06-15', null)", "[\"1500-06-15\",null]"),
          new Sample("lookup", "map('a', array(1))", "{\"a\":[1]}"),
          new Sample(
              "record",
              "named_struct('t', timestamp'2026-01-05 08:00:00Z', 'n', 1.5D)",
              "{\"t\":\"2026-01-05T08:00:00Z\",\"n\":1.5}"));

  /** A row of the samples, and one of nulls. */
  private static final String ROWS =
      SAMPLES.stream()
          .map(sample -> "if(id = 1, " + sample.sql() + ", null) " + sample.name())
          .collect(Collectors.joining(", ", "select int(id) k, ", " from range(1, 3, 1, 1)"));

  private static final List<String> REBASE_MODES =
      List.of(
          "parquet.datetimeRebaseModeInWrite",
          "parquet.int96RebaseModeInWrite",
          "avro.datetimeRebaseModeInWrite");

  private static Path written(String format, String query) {
    Path folder = fresh("table");
    SPARK.sql(query).write().format(format).save(folder.toString());
    return folder;
  }

  private static Path keys() throws IOException {
    return file("k.csv", "k\n1\n2\n");
  }

  @AfterEach
  void resetSettings() {
    REBASE_MODES.forEach(mode -> SPARK.conf().unset("spark.sql." + mode));
    SPARK.conf().unset("spark.sql.parquet.outputTimestampType");
  }

  @ParameterizedTest
  @CsvSource({
    "parquet,CORRECTED,INT96",
    "parquet,LEGACY,INT96",
    "parquet,LEGACY,TIMESTAMP_MICROS",
    "orc,CORRECTED,INT96",
    "avro,CORRECTED,INT96",
    "avro,LEGACY,INT96"
  })
  void weReadWhatSparkMeant(String format, String calendar, String timestamps) throws Exception {
    REBASE_MODES.forEach(mode -> SPARK.conf().set("spark.sql." + mode, calendar));
    SPARK.conf().set("spark.sql.parquet.outputTimestampType", timestamps);

    assertThat(
            tagjoin("join", written(format, ROWS), keys(), "--on", "k", "--output-format", "jsonl"))
        .containsExactlyInAnyOrder(object(1, Sample::json), object(2, sample -> "null"));
  }

  private static String object(int key, Function<Sample, String> value) {
    return SAMPLES.stream()
        .map(sample -> ",\"" + sample.name() + "\":" + value.apply(sample))
        .collect(Collectors.joining("", "{\"k\":" + key, "}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void sparkReadsItsValuesAndTypesFromEachOfOurFormats(String source) throws Exception {
    Path table = written(source, ROWS);
    Dataset<Row> before = SPARK.read().format(source).load(table.toString());
    for (String target : List.of("parquet", "orc", "avro")) {
      Path out = fresh("out");
      tagjoin("join", table, keys(), "--on", "k", "--output-format", target, "-o", out);
      Dataset<Row> after = SPARK.read().format(target).load(out.toString());

      // Avro has no integers of fewer than 32 bits.
      String types = before.schema().catalogString();
      assertThat(after.schema().catalogString())
          .as(target)
          .isEqualTo(target.equals("avro") ? types.replaceAll("tinyint|smallint", "int") : types);
      // In any writer's ORC file, Spark moves an instant from before zones by its own zone's mean
      // time.
      String unsure = target.equals("orc") ? "julian" : "";
      assertThat(shown(after.drop(unsure)))
          .as(target)
          .containsExactlyInAnyOrderElementsOf(shown(SPARK.sql(ROWS).drop(unsure)));
    }
  }

  private static List<String> shown(Dataset<Row> rows) {
    return rows.selectExpr("hex(raw) || cast(struct(*) as string)").collectAsList().stream()
        .map(Row::toString)
        .toList();
  }

  @Test
  void oneInstantMatchesItselfAcrossFormats() throws Exception {
    assertThat(
            tagjoin(
                "join",
                written("orc", ROWS),
                written("parquet", ROWS),
                "--on",
                "instant,julian,skipped,span,first_day",
                "--select",
                "left.k,right.k"))
        .hasSize(2)
        .endsWith("1,1");
  }

  @Test
  void sparkReadsAFileWithTypesThatItLacks() throws Exception {
    Path text =
        file(
            "t.csv", "k,id,t\n1,123e4567-e89b-12d3-a456-426614174000,2026-03-08T02:30:00.000001\n");
    for (String target : List.of("parquet", "orc", "avro")) {
      Path out = fresh("out");
      tagjoin(
          "join",
          text,
          keys(),
          "--on",
          "k",
          "--left-types",
          "id=uuid,t=timestamp",
          "--output-format",
          target,
          "-o",
          out);

      assertThat(sql("select length(id), typeof(t), t from " + target + ".`" + out + "`"))
          .containsExactly(
              (target.equals("parquet") ? 16 : 36) + "|timestamp_ntz|2026-03-08T02:30:00.000001");
    }
  }
}
