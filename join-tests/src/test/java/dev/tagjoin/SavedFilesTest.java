package dev.tagjoin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people and spreadsheets save them give the clean file's result, on either side. */
class SavedFilesTest extends InWorkspace {
  private static final String STAFF = "name,k\nZoë,7\n张三,8\nAnn,9\n";
  private static final String PLACES = "k,city\n7,Köln\n8,北京\n";
  private static final List<String> JOINED = List.of("name,k,city", "Zoë,7,Köln", "张三,8,北京");

  static Stream<Named<UnaryOperator<String>>> forms() {
    return Stream.of(
        Named.of("BOM and CRLF", text -> "\uFEFF" + text.replace("\n", "\r\n")),
        Named.of("CR", text -> text.replace("\n", "\r")),
        Named.of("no final newline", String::strip),
        Named.of("empty rows", text -> "\n" + text.replace("\n", "\n,\n\n  \n")),
        Named.of("title", text -> "Offices 2026\nexported today,\n\n" + text),
        Named.of("title with the key's name", text -> "Sorted by\nk\n" + text),
        Named.of("semicolons", text -> text.replace(',', ';')),
        Named.of("Excel's separator line", text -> "sep=;\n" + text.replace(',', ';')),
        Named.of("tabs", text -> text.replace(',', '\t')),
        Named.of("bars", text -> text.replace(',', '|')),
        Named.of("all quoted", text -> text.replaceAll("[^,\n]+", "\"$0\"")),
        Named.of("header in another case", text -> text.replace("k", " K ")));
  }

  private List<String> joined(Table left, Table right) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TableJoin.of(JoinType.INNER, left, right).writeTo(TableSink.stream(out).delimiter(',')).run();
    return out.toString(UTF_8).replace(" K ", "k").lines().toList();
  }

  private void assertJoins(Table places) {
    assertThat(joined(table(STAFF), places.key("k"))).containsExactlyInAnyOrderElementsOf(JOINED);
  }

  @ParameterizedTest
  @MethodSource("forms")
  void readsEachFormOnEitherSide(UnaryOperator<String> form) {
    assertJoins(table(form.apply(PLACES)));
    assertThat(joined(table(form.apply(STAFF)), table(PLACES)))
        .containsExactlyInAnyOrderElementsOf(JOINED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "GB18030"})
  void readsOtherEncodingsOnlyWhenTold(String encoding) {
    Path file = work.file("old.csv", PLACES.getBytes(Charset.forName(encoding)));

    assertJoins(Table.at(file).encoding(Charset.forName(encoding)));
    assertThatThrownBy(() -> assertJoins(Table.at(file)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("old.csv", "encoding(");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"_places, final [2].csv", ".hidden", "a:b {c} 100%.csv", "${user.name}#1?.csv"})
  void readsOddFileNames(String name) {
    assertJoins(Table.at(work.file(name, PLACES)));
  }

  @Test
  void readsCompressedFilesAndNamesDamagedOnes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(PLACES.getBytes(UTF_8));
    }

    assertJoins(Table.at(work.file("places.csv.gz", bytes.toByteArray())));
    Table cut =
        Table.at(work.file("cut.csv.gz", Arrays.copyOf(bytes.toByteArray(), bytes.size() - 12)));
    assertThatThrownBy(() -> assertJoins(cut))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("cut.csv.gz", "cut short");
  }

  @Test
  void alignsThePartsOfAFolderOrGlob() {
    work.file("parts/1.csv", "k,city\n7,Köln\n");
    work.file("parts/2.csv", "CITY;k\n北京;8\n");
    work.file("parts/3.csv", "k,city\n");
    work.file("parts/4.csv", "");
    work.file("parts/_SUCCESS", "not,a,table");

    assertJoins(Table.at(work.path("parts")));
    assertJoins(Table.at(work.path("parts/*.csv")));
    work.file("parts/5.csv", "k,town\n9,Oslo\n");
    assertThatThrownBy(() -> assertJoins(Table.at(work.path("parts"))))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("5.csv", "header differs");
  }

  @Test
  void combinesThousandsOfSmallFilesIntoFewTasks() {
    IntStream.range(0, 2000)
        .forEach(part -> work.file("many/" + part + ".csv", "k,v\n" + part % 9 + ",x\n"));
    Path out = work.fresh();

    TableJoin.of(JoinType.LEFT, Table.at(work.path("many")).key("k"), table(PLACES))
        .strategy(Strategy.BROADCAST)
        .writeTo(TableSink.folder(out))
        .run();

    assertThat(Workspace.lines(out, 1)).hasSize(2000);
    assertThat(Workspace.names(out)).hasSizeLessThan(12);
  }

  @Test
  void takesEmptyAndHeaderOnlyFilesForNoRows() {
    assertThat(lines(TableJoin.of(JoinType.LEFT, table(PLACES), table("k,more\n"))))
        .containsExactly("k,city,more", "7,Köln,", "8,北京,");
    assertThat(lines(TableJoin.of(JoinType.FULL, table(""), table(PLACES))))
        .containsExactly("k,city", "7,Köln", "8,北京");
  }

  @Test
  void aSparseTitleWithTheKeysNameIsNoHeader() {
    assertThat(lines(inner("k\n7\n", "Sorted by,k,,\nk,a,b,c\n7,x,y,z\n")))
        .containsExactly("k,a,b,c", "7,x,y,z");
    assertThatThrownBy(() -> text(inner("k\n7\n", "Sorted by,k,\nk,a,b\n7,x,y\n")))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll("line 2", "skipRows(");
  }

  @Test
  void refusesAnotherEncodingForAFileMarkedAsUtf8() {
    assertThatThrownBy(() -> assertJoins(table("\uFEFF" + PLACES).encoding(ISO_8859_1)))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("marked as UTF-8");
  }

  @Test
  void warnsOfAHeaderThatLooksLikeData() {
    assertThat(
            report(TableJoin.of(JoinType.INNER, table(PLACES), table("7,x\n8,y\n").key("1")))
                .warnings())
        .singleElement()
        .asString()
        .contains("noHeader()");
  }

  @Test
  void namesTheOptionWhereAFileIsAmbiguous() {
    assertThatThrownBy(() -> assertJoins(table("k,a;k\n1,2;3\n")))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("delimiter(");
    assertThatThrownBy(() -> joined(table(STAFF), table("Offices\n" + PLACES).key("1")))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("skipRows(");
    assertThat(joined(table(STAFF), table("Offices\r\n" + PLACES).skipRows(1).key("1")))
        .containsExactlyInAnyOrderElementsOf(JOINED);
  }
}
