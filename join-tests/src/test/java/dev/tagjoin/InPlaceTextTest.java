package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.testing.Applying;
import dev.tagjoin.testing.Workspace;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An apply in place leaves the fields of delimited text as they are spelled. */
class InPlaceTextTest extends Applying {
  // Only a long table without stray quotes is read in blocks.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "%d,'C:\\\\dir','NULL'",
        "'%d','a,''b''',",
        "%d\t5' disk\t''",
        "%d||'a||''b'||5' disk"
      })
  void rowsWithoutAChangeKeepTheirBytes(String pattern) {
    String separator = pattern.contains("\t") ? "\t" : pattern.contains("||") ? "||" : ",";
    List<String> lines = new ArrayList<>(List.of(String.join(separator, "k", "v", "w")));
    for (int key = 1; key < 1000; key++) {
      lines.add(pattern.formatted(key));
    }
    Path table = json("t.csv", String.join("\r\n", lines) + "\r\n");
    apply(Table.at(table).delimiter(separator), table, changes("{'k':0,'v':'a','w':'b'}")).run();
    lines.add(String.join(separator, "0", "a", "b"));
    assertThat(Workspace.read(table).replace('"', '\'').split("\r\n"))
        .containsExactlyInAnyOrderElementsOf(lines);
  }

  @Test
  void keptFieldsKeepTheirSpelling() {
    Path table = json("t.csv", "k,v,w\n'1','NULL','a'\n,,\n");
    inPlace(table, "{'k':1,'w':'b,c'}").keepOnNull().run();
    assertThat(linesOf(table)).containsExactlyInAnyOrder("k,v,w", "'1','NULL','b,c'", ",,");
  }

  @Test
  void partsKeepTheirFieldsInAnyOrderOfColumns() {
    json("t/m=03/a.csv", "k,m,v\n1,'03','a'\n");
    json("t/m=04/b.csv", "k,v,m\n2,'b',04\n");
    Path table = work.path("t");
    inPlace(table, "{'k':3,'m':3,'v':'c'}").run();
    assertThat(rowsIn("t/m=03")).containsExactlyInAnyOrder("1,'03','a'", "3,03,c");
    assertThat(rowsIn("t/m=04")).containsExactly("2,04,'b'");
  }

  @Test
  void partsWithDifferentSeparatorsAreRefused() {
    json("t/a.csv", "k,v\n1,a;b\n");
    json("t/b.csv", "k;v\n2;a,b\n");
    assertRefused(inPlace(work.path("t"), "{'k':3,'v':'c'}"), "different separators");
  }

  @Test
  void aNewNullIsSpelledAsTheTablesNull() {
    assertThat(withNulls(changes("{'k':2,'v':null,'w':''}"), false)).containsExactly("2,\\N,''");
    assertThat(withNulls(changes("{'k':3,'v':'\\\\N'}"), true))
        .containsExactly("2,a,", "3,'\\N',\\N");
    assertThat(withNulls(changes("k,v,w\n2,,\\N\n").nullToken("\\N"), false))
        .containsExactly("2,,\\N");
    assertThat(withNulls(changes("k,v,w\n2,,NA\n").nullToken("NA"), false))
        .containsExactly("2,'',\\N");
    assertThat(withNulls(changes("k,v,w\n2,,x\n"), false)).containsExactly("2,\\N,x");
  }

  private List<String> withNulls(Table changes, boolean keepsOnNull) {
    Path table = json("t.csv", "k,v,w\n1,\\N,\n2,a,\n");
    TableApply join = apply(Table.at(table).nullToken("\\N"), table, changes);
    (keepsOnNull ? join.keepOnNull() : join).run();
    List<String> lines = linesOf(table).stream().skip(1).sorted().toList();
    assertThat(lines.get(0)).isEqualTo("1,\\N,");
    return lines.subList(1, lines.size());
  }

  private List<String> rowsIn(String folder) {
    File[] parts =
        new File(work.path(folder).toUri().getPath())
            .listFiles((unused, name) -> name.startsWith("part-"));
    return Stream.of(parts)
        .flatMap(part -> linesOf(new Path(part.toURI())).stream().skip(1))
        .toList();
  }

  private static TableApply apply(Table table, Path place, Table changes) {
    return TableJoin.apply(table.key("k"), changes).writeTo(TableSink.folder(place)).overwrite();
  }
}
