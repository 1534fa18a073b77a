package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableOutputTest extends InWorkspace {
  private TableJoin full() {
    return TableJoin.of(JoinType.FULL, table("v,k\na,1\nb,2\n"), table("k,v,w\n2,c,d\n3,e,f\n"));
  }

  @Test
  void carriesARightOnlyKeyAndRenamesClashes() {
    assertThat(lines(full())).containsExactly("v,k,v_right,w", ",3,e,f", "a,1,,", "b,2,c,d");
  }

  @Test
  void selectsKeepsKeysAndIndicates() {
    assertThat(lines(full().select("w", "k", "v")))
        .containsExactly("w,k,v", ",1,a", "d,2,b", "f,3,");
    assertThat(lines(full().keepKeys().indicator()))
        .containsExactly(
            "v,k,k_right,v_right,w,_source", ",,3,e,f,right", "a,1,,,,left", "b,2,2,c,d,both");
  }

  @Test
  void quotesOnlyWhereTheOutputNeedsIt() {
    assertThat(text(inner("k;a\n1;\"x,y\"\n", "k,b,c\n1,p;q,\"say \"\"hi\"\"\r\nnow\"\n")))
        .isEqualTo("k;a;b;c\n1;x,y;\"p;q\";\"say \"\"hi\"\"\r\nnow\"\n");
  }

  @Test
  void spreadsheetCellsStayText() {
    Path out = work.path("out.csv");

    inner("k,=a,b,c\n1,=1+1,-2.5,@x\n", "k,d,e\n1,\"+a,b\",\" =c\"\n")
        .writeTo(TableSink.file(out).spreadsheet())
        .run();

    assertThat(Workspace.read(out))
        .isEqualTo("\uFEFFk,'=a,b,c,d,e\n1,'=1+1,-2.5,'@x,\"'+a,b\",' =c\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "bzip2", "deflate"})
  void readsItsOwnCompressedParts(String codec) {
    Path out = work.fresh();
    full().reducers(3).writeTo(TableSink.folder(out).compress(codec)).run();

    assertThat(Workspace.names(out)).hasSize(4).contains("_SUCCESS");
    assertThat(lines(TableJoin.of(JoinType.ANTI, Table.at(out).key("k"), table("k\n"))))
        .isEqualTo(lines(full()));
  }

  @Test
  void joinsThreeTables() {
    assertThat(
            lines(
                TableJoin.of(
                    JoinType.FULL,
                    table("k,a\n1,a1\n2,a2\n"),
                    table("k,b\n1,b1\n3,b3\n"),
                    table("k,c\n1,c1\n3,c3\n4,c4\n"))))
        .containsExactly("k,a,b,c", "1,a1,b1,c1", "2,a2,,", "3,,b3,c3", "4,,,c4");
  }
}
