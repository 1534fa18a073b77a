package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.TextDialect;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.Field;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Null and the empty string stay apart on their way through delimited text. */
class NullAndEmptyTest extends InWorkspace {
  /** A Parquet file with these columns of strings, and their values row by row. */
  private Path strings(List<String> columns, @Nullable String... values)
      throws IOException, SQLException {
    List<Map<String, ?>> rows = new ArrayList<>();
    for (int at = 0; at < values.length; ) {
      Map<String, @Nullable String> row = new HashMap<>();
      for (String column : columns) {
        row.put(column, values[at++]);
      }
      rows.add(row);
    }
    Field[] fields =
        columns.stream().map(name -> Field.of(name, Field.Sort.STRING)).toArray(Field[]::new);
    return Peer.PARQUET.write(
        Field.of("row", Field.Sort.STRUCT, fields), rows, work.fresh().suffix(".parquet"));
  }

  private Path notes(@Nullable String first, @Nullable String second)
      throws IOException, SQLException {
    return strings(List.of("k", "note"), "1", first, "2", second);
  }

  private boolean agree(Table one, Table other) {
    return report(TableJoin.diff(one, other)).comparison().orElseThrow().agrees();
  }

  private TableJoin copy(Table table) {
    return TableJoin.of(JoinType.ANTI, table.copy().key("k"), table("k\nnone\n"));
  }

  private <B extends RunSettings<B> & TableSettings<B>> Path written(B join, String suffix) {
    Path file = work.fresh().suffix(suffix);
    join.writeTo(TableSink.file(file)).run();
    return file;
  }

  @Test
  void everySpellingAgreesWithItsTableAndNotWithTheSwappedOne() throws IOException, SQLException {
    Path faithful = notes(null, "");
    Path swapped = notes("", null);
    for (Table text :
        List.of(
            Table.at(work.file("k,note\n1,\n2,\"\"\n")),
            Table.at(work.file("k::note\n1::\n2::\"\"\n")).delimiter("::"),
            Table.at(work.file("k,note\n1,\\N\n2,\n")).nullToken("\\N"),
            Table.at(work.file("k,note\n1,\\N\n2,\n"))
                .nullToken("\\N")
                .columnType("note", "string"),
            Table.at(work.file("note,k\n,1\n\"\",2\n")).dialect(TextDialect.SPARK),
            Table.at(work.file("k\tnote\n1\t\\N\n2\t\n")).dialect(TextDialect.MYSQL))) {
      assertThat(agree(text.copy().key("k"), Table.at(faithful).key("k"))).isTrue();
      assertThat(agree(text.copy().key("k"), Table.at(swapped).key("k"))).isFalse();
      assertThat(agree(text, Table.at(faithful))).isTrue();
      assertThat(agree(text, Table.at(swapped))).isFalse();

      assertThat(agree(Table.at(written(copy(text), ".parquet")), Table.at(faithful))).isTrue();
    }
  }

  @Test
  void theKeysAndTheRepeatedRowsOfADiffTellThemApartToo() throws IOException, SQLException {
    List<String> columns = List.of("k", "v");
    Table keys = table("k,v\n,a\n\"\",b\n");
    assertThat(agree(keys, Table.at(strings(columns, null, "a", "", "b")).key("k"))).isTrue();
    assertThat(agree(keys, Table.at(strings(columns, "", "a", null, "b")).key("k"))).isFalse();
    Table repeated = table("k,v\n1,\n1,\"\"\n");
    assertThat(agree(repeated, Table.at(strings(columns, "1", "", "1", null)).key("k"))).isTrue();
    assertThat(agree(repeated, Table.at(strings(columns, "1", "", "1", "")).key("k"))).isFalse();
  }

  @Test
  void aTableEqualsItsExportWhereWholeRowsAreEmpty() throws IOException, SQLException {
    for (Path typed :
        List.of(
            strings(List.of("k"), null, "", "a", null),
            strings(List.of("k"), (String) null),
            strings(List.of("k", "v"), null, null, "", null, null, "", "", ""))) {
      assertThat(agree(Table.at(written(copy(Table.at(typed)), ".csv")), Table.at(typed))).isTrue();
      Path parts = work.fresh();
      long rows =
          copy(Table.at(typed))
              .writeTo(TableSink.folder(parts).format(FileFormat.CSV))
              .run()
              .outputRows();
      assertThat(report(copy(Table.at(parts))).outputRows()).isEqualTo(rows);
    }
    // Quotes in a column of numbers keep the row, and still read as null.
    Table mixed = Table.at(work.file("t.jsonl", "{}\n{\"k\":\"a\",\"n\":1}\n"));
    assertThat(Workspace.read(written(copy(mixed), ".csv"))).isEqualTo("k,n\n,\"\"\na,1\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void textStaysAsItWas(String lineEnd) {
    List<String> rows =
        IntStream.range(0, 3000)
            .mapToObj(
                row ->
                    row + "," + (row % 2 == 0 ? "\"\"" : "") + "," + (row % 3 == 0 ? "\"\"" : ""))
            .toList();
    Path file =
        work.file(rows.stream().collect(Collectors.joining(lineEnd, "k,a,b" + lineEnd, lineEnd)));
    for (Table table :
        List.of(Table.at(file), Table.at(file).nullToken("NA"), Table.at(file).trimFields())) {
      assertThat(text(copy(table)).lines().skip(1)).containsExactlyInAnyOrderElementsOf(rows);
      assertThat(text(TableJoin.apply(table.copy().key("k"), table("k,a,b\n"))).lines().skip(1))
          .containsExactlyInAnyOrderElementsOf(rows);
    }
    assertThat(lines(copy(Table.at(file)).where("a is not null"))).containsExactly("k,a,b");
  }

  @Test
  void changesAndRecordsKeepThemApart() throws IOException, SQLException {
    Table faithful = Table.at(notes(null, ""));
    for (Table text :
        List.of(table("k,note\n1,\n2,\"\"\n"), table("k,note\n1,NA\n2,\n").nullToken("NA"))) {
      Path applied = written(TableJoin.apply(Table.at(notes("a", "b")).key("k"), text), ".parquet");
      assertThat(agree(Table.at(applied), faithful)).isTrue();
      Source<TableRow> rows = Source.table("rows", text);
      Path copied = work.fresh().suffix(".parquet");
      Join.anti(rows, Source.table("none", table("k\n")))
          .columnsOf(rows)
          .writeTo(TableSink.file(copied))
          .run();
      assertThat(agree(Table.at(copied), faithful)).isTrue();
    }
  }

  @Test
  void aDiffNamesWhatLetsThemAgree() throws IOException, SQLException {
    Table nulls = Table.at(notes(null, null)).key("k");
    for (Table other : List.of(Table.at(notes("", " ")).key("k"), table("k,note\n1,\"\"\n2, \n"))) {
      assertThat(report(TableJoin.diff(nulls.copy(), other.copy())).toString())
          .contains(
              "1 of 2 differs only as null against empty; add nullToken(\"\")",
              "1 of 2 differs only as null against spaces; add trimValues() nullToken(\"\")");
      TableDiff loose = TableJoin.diff(nulls.copy().nullToken(""), other.nullToken(""));
      assertThat(report(loose.trimValues()).comparison().orElseThrow().agrees()).isTrue();
    }
  }

  @Test
  void quotesMeanNothingBetweenTexts() {
    String quoted = "\"k\",\"v\"\n\"\",\"a\"\n\"1\",\"\"\n";
    assertThat(agree(table(quoted), table("k,v\n,a\n1,\n"))).isTrue();
    assertThat(agree(Table.at(work.file(quoted)), Table.at(work.file("k,v\n,a\n1,\n")))).isTrue();
    assertThat(lines(inner(quoted, quoted))).containsExactly("k,v,v_right", "1,\"\",\"\"");
    assertThat(lines(inner(quoted, quoted).columnType("k", "string"))).hasSize(2);
  }

  @Test
  void anEmptyStringIsNullInOtherTypes() {
    String quoted = "k,n,day,flag\n1,\"\",\"\",\"\"\n2,5,2026-03-04,true\n";
    TableJoin declared =
        copy(
            Table.at(work.file(quoted))
                .columnType("n", "int")
                .columnType("day", "date")
                .columnType("flag", "boolean"));
    for (TableJoin join : List.of(declared, copy(Table.at(work.file(quoted)).inferTypes()))) {
      assertThat(Workspace.read(written(join, ".jsonl")))
          .contains("\"n\":null,\"day\":null,\"flag\":null", "\"n\":5,", "\"flag\":true");
    }
  }
}
