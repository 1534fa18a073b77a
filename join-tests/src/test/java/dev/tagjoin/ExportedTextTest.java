package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text as databases and other tools export it, and as tagjoin itself writes it. */
class ExportedTextTest extends InWorkspace {
  private TableJoin all(Table table) {
    return TableJoin.of(JoinType.LEFT, table, table("k\n"));
  }

  private List<String> read(Table table) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    all(table).writeTo(TableSink.stream(out).delimiter(',')).run();
    return out.toString(UTF_8).lines().toList();
  }

  private void assertRefused(Table table, String... words) {
    assertThatThrownBy(() -> read(table)).hasMessageContainingAll(words);
  }

  @Test
  void takesASeparatorAtTheEndOfTheHeaderOrOfEveryRow() {
    assertThat(read(table("k|v\n1|a|\n2||\n"))).containsExactly("k,v", "1,a", "2,");
    assertThat(read(table("k,v\n\"1\",\"a\",\n"))).containsExactly("k,v", "1,a");
    assertThat(read(table("k,v,\n1,a,\n"))).containsExactly("k,v,", "1,a,");
    work.file("parts/1.csv", "k,v,\n");
    work.file("parts/2.csv", "k,v,\n1,a\n");
    assertThat(read(Table.at(work.path("parts")).key("k"))).containsExactly("k,v", "1,a");
    assertRefused(table("k,v\n" + "1,a,\n".repeat(200) + "2,b,c\n"), "line 202", "separator");
    assertRefused(table("k,v\n1,a\n2,b,\n"), "line 3");
  }

  @Test
  void readsEscapes() {
    String spark = "k,v\n1,\"3 \\\"long\\\", boxed\"\n";
    assertRefused(table(spark), "escape('\\')");
    assertThat(read(table(spark).escape('\\')))
        .containsExactly("k,v", "1,\"3 \"\"long\"\", boxed\"");
    String mysql = "k\tv\n1\ta\\\tb\\\nc\\\\\n\\N\t\\x\n";
    assertRefused(table(mysql), "escape('\\')");
    assertThat(read(table(mysql).escape('\\')))
        .containsExactly("k,v", "1,\"a\tb", "c\\\"", "\\N,\\x");
  }

  @Test
  void passesOverCommentsAndEmptyRowsAndCountsThem() {
    String text = "# \"stock\nk,v\n#1,a\n,\n2,\"b\n#c\"\n# end";
    assertRefused(table("k,v\n# a note\n1,a\n"), "comment(\"#\")");
    assertThat(read(table(text).comment("#"))).containsExactly("k,v", "2,\"b", "#c\"");
    assertThat(report(all(table(text).comment("#"))).toString())
        .contains("3 comment", "keepEmptyRows()");
    assertThat(read(table("k,v\n,\n\n,,\n").keepEmptyRows())).containsExactly("k,v", ",", ",");
    assertThat(read(table(",\n,\n").noHeader().key("1").keepEmptyRows())).hasSize(2);
  }

  @Test
  void padsShortRows() {
    String text = "v,k,w\na,1,x\n\"b\",2\nc\n";
    assertRefused(table(text), "padRows()");
    assertThat(read(table(text).padRows())).containsExactly("v,k,w", "a,1,x", "b,2,", "c,,");
  }

  @Test
  void trimsFields() {
    String text = "k , \"v\"\n \"1\" , \" a, b \"\n2 ,\tc d \n";
    assertRefused(table(text), "trimFields()");
    assertRefused(table("\"v\",  \"k\"\n\"a\",  \"1\"\n"), "trimFields()");
    assertThat(read(table("\"v\", \"k\"\n\"a\", \"1\"\n"))).containsExactly("v,k", "a,1");
    assertThat(report(all(table("v,k\na, \"1\"\n"))).toString()).contains("trimFields()");
    assertThat(read(table(text).trimFields())).containsExactly("k,v", "1,\" a, b \"", "2,c d");
  }

  @ParameterizedTest
  @ValueSource(strings = {"::", "||", "§", " | "})
  void readsAndKeepsLongSeparators(String separator) {
    String text = "k,v\n1,°:|b\n2,\"a,b\"\n".replace(",", separator);
    assertThat(InWorkspace.text(all(table(text).delimiter(separator)))).isEqualTo(text);
  }

  @Test
  void namesTheOptionForWideTextAndOddHeaders() {
    for (String encoding : List.of("UTF-16", "UTF-16LE", "UTF-16BE")) {
      byte[] text = "\"k\",é\n1,a\n".getBytes(Charset.forName(encoding));
      assertRefused(Table.at(work.file("wide.csv", text)).key("k"), '"' + encoding + '"');
    }
    assertRefused(table("k,v\nr1,1,a\nr2,2,\n"), "one field short", "noHeader()", "skipRows(");
    for (String rows : List.of("A1,north\nB22,south\n", "FR,France\nDE,Germany\nIT,Italy\n")) {
      assertThat(report(all(table(rows).key("1"))).toString()).contains("noHeader()");
    }
    assertThat(report(all(table("code,name\nFR,France\n").key("1"))).warnings()).isEmpty();
  }

  @Test
  void readsAStreamAndAPipeAndLeavesNoCopy() throws Exception {
    byte[] text = "k,v\n1,a\n".getBytes(UTF_8);
    File pipe = Workspace.local(work.path("pipe"));
    new ProcessBuilder("mkfifo", pipe.getPath()).start().waitFor();
    CompletableFuture<?> writer = CompletableFuture.runAsync(() -> work.file("pipe", "k,w\n1,b\n"));
    TableJoin join =
        TableJoin.of(
            JoinType.INNER,
            Table.from(new ByteArrayInputStream(text)).key("k"),
            Table.at(work.path("pipe")).key("k"));
    Files.createDirectory(Workspace.local(work.path("tmp")).toPath());

    assertThat(lines(join.tmpDir(work.path("tmp")))).containsExactly("k,v,w", "1,a,b");
    writer.get();
    assertThat(Workspace.names(work.path("tmp"))).isEmpty();
    assertThatThrownBy(() -> lines(join)).hasMessageContaining("only once");
  }

  @Test
  void readsBackEveryRowThatItWrote() throws IOException {
    Random random = new Random(Long.getLong("seed", 1));
    List<String> pieces =
        List.of(
            "", "", "", " ", "\t", ",", ";", "|", ":", "\"", "\n", "\r", "\uFEFF", "#", "\\", "\\N",
            "é", "c0");
    List<String> codecs = List.of("none", "gzip", "bzip2", "zstd", "lz4", "snappy");
    for (int round = 0; round < 12; round++) {
      int width = 1 + round % 3;
      List<String> names = IntStream.range(0, width).mapToObj(column -> "c" + column).toList();
      List<List<String>> rows = new ArrayList<>();
      StringBuilder text = new StringBuilder();
      try (CSVPrinter out =
          new CSVPrinter(text, CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get())) {
        out.printRecord(names);
        for (int row = 0; row < 300; row++) {
          rows.add(
              names.stream()
                  .map(
                      name ->
                          random
                              .ints(random.nextInt(3), 0, pieces.size())
                              .mapToObj(pieces::get)
                              .collect(Collectors.joining()))
                  .toList());
          out.printRecord(rows.get(row));
        }
      }
      String separator = List.of(",", ";", "\t", "::").get(round % 4);
      boolean header = round % 5 < 3;
      Table source = Table.at(work.file(text.toString())).key("1");
      Path written = work.fresh();
      all(header ? source : source.noHeader().skipRows(1))
          .splitSize(2000)
          .writeTo(TableSink.folder(written).delimiter(separator).compress(codecs.get(round / 2)))
          .run();

      Table again = Table.at(written).key("1");
      if (separator.length() > 1) {
        again.delimiter(separator);
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      all(header ? again : again.noHeader()).writeTo(TableSink.stream(out).delimiter(',')).run();
      assertThat(
              CSVParser.parse(out.toString(UTF_8), CSVFormat.RFC4180).stream()
                  .skip(header ? 1 : 0)
                  .map(CSVRecord::toList))
          .as("round %d", round)
          .containsExactlyInAnyOrderElementsOf(rows);
    }
  }
}
