package dev.tagjoin.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text, codecs and folders, as Spark writes and reads them. */
class FoldersTest extends WithSpark {
  private static Path keys() throws IOException {
    return file("k.csv", "k\n1\n2\n");
  }

  @Test
  void sparksCsvKeepsItsBackslashesAndQuotes() throws Exception {
    List<String> values =
        List.of("\\\\srv\\share", "C:\\", "a\\b,c", "a \"b\"\\", "\\\"", "two\\\nlines", "\\N");
    Path table = fresh("table");
    SPARK
        .createDataset(values, Encoders.STRING())
        .selectExpr("value a", "1 k", "value b")
        .write()
        .option("header", true)
        .csv(table.toString());
    Path out = fresh("out");
    tagjoin(
        "join",
        table,
        keys(),
        "--on",
        "k",
        "--left-dialect",
        "spark",
        "--output-format",
        "parquet",
        "-o",
        out);

    assertThat(sql("select a, b from parquet.`" + out + "`"))
        .containsExactlyInAnyOrderElementsOf(
            values.stream().map(value -> value + "|" + value).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "csv,lz4",
    "csv,snappy",
    "csv,bzip2",
    "jsonl,lz4",
    "jsonl,gzip",
    "parquet,lz4",
    "parquet,zstd",
    "orc,lz4",
    "orc,zstd",
    "avro,zstd",
    "avro,xz"
  })
  void sparkReadsOurCodecs(String format, String codec) throws Exception {
    // More than one block of any codec.
    Path text = file("t.csv", "k,v\n" + "1,some words\n".repeat(30_000));
    Path out = fresh("out");
    tagjoin(
        "join",
        text,
        keys(),
        "--on",
        "k",
        "--output-format",
        format,
        "--compress",
        codec,
        "-o",
        out);

    assertThat(
            SPARK
                .read()
                .format(format.replace("jsonl", "json"))
                .option("header", true)
                .load(out.toString())
                .where("v = 'some words'")
                .count())
        .isEqualTo(30_000);
  }

  @Test
  void partitionsKeepTheirTypesAndValues() throws Exception {
    String rows =
        "select * from values (1, 7, date'2026-03-04', 'a/b=c%'), (2, null, null, '01') t(k, n, d, s)";
    Path table = fresh("table");
    SPARK.sql(rows).write().partitionBy("n", "d", "s").parquet(table.toString());
    Path out = fresh("out");
    tagjoin("join", table, keys(), "--on", "k", "--partition-by", "s", "-o", out);

    assertThat(sql("select k, n + 0, date_add(d, 0), s from parquet.`" + out + "`"))
        .isEqualTo(sql(rows));
  }

  @Test
  void onlyTheCommittedFilesOfAStreamCount() throws Exception {
    Path table = fresh("table");
    SPARK
        .readStream()
        .schema("k int, p string")
        .json(file("in.json", "{\"k\": 1, \"p\": \"a b:c\"}\n").getParent().toString())
        .writeStream()
        .partitionBy("p")
        .option("checkpointLocation", fresh("checkpoint").toString())
        .trigger(Trigger.AvailableNow())
        .start(table.toString())
        .awaitTermination();
    try (Stream<Path> parts =
        Files.find(table, 2, (path, any) -> path.toString().endsWith(".parquet"))) {
      Path part = parts.findFirst().orElseThrow();
      Files.copy(part, part.resolveSibling("part-of-a-failed-attempt.parquet"));
    }

    assertThat(sql("select * from parquet.`" + table + "`")).containsExactly("1|a b:c");
    assertThat(tagjoin("join", table, keys(), "--on", "k")).containsExactly("k,p", "1,a b:c");
  }
}
