package dev.tagjoin.internal.connector.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.connector.parquet.FlatTable.Draft;
import dev.tagjoin.testing.Applying;
import dev.tagjoin.testing.Duck;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;

/** An apply in place keeps the Arrow schema of a footer true. */
class ArrowEntryTest extends Applying {
  private static final String RANGE =
      "{\"index_columns\":[{\"kind\":\"range\",\"name\":null,\"start\":0,\"stop\":1,\"step\":1}]}";

  /** A table whose column c has categories with an index of eight bits. */
  private Path categories(int isOrdered, Draft... notes) throws SQLException {
    Draft key = new Draft("k", 1, 2, new Draft(32, 1));
    Draft dictionary = new Draft(null, new Draft(8, 1), isOrdered);
    Draft column = new Draft("c", 1, 5, new Draft(), dictionary, null, List.of(notes));
    byte[] message =
        new Draft(4, 1, new Draft(null, List.of(key, column), List.of(new Draft("pandas", RANGE))))
            .toBytes();
    ByteBuilder framed = new ByteBuilder();
    framed.writeInt(-1);
    framed.writeInt(message.length);
    framed.write(message);
    Path table = work.path("t.parquet");
    Duck.run(
        "COPY (SELECT 0 k, 'a' c) TO ? (KV_METADATA {pandas: '"
            + RANGE
            + "', 'ARROW:schema': '"
            + Base64.getEncoder().encodeToString(framed.toByteArray())
            + "'})",
        table);
    return table;
  }

  @Test
  void categoriesStayInADictionaryThatTheirIndexCanCount() throws SQLException {
    Path table = categories(0);
    assertUnfit(inPlace(table, rows(200, row -> row).replace("k,v", "k,c")), "128 categories");
    inPlace(table, rows(100, row -> row).replace("k,v", "k,c")).run();

    assertThat(
            Duck.run("SELECT encodings FROM parquet_metadata(?) WHERE path_in_schema = 'c'", table))
        .allMatch(encodings -> encodings.contains("RLE_DICTIONARY"));
    String arrow =
        Duck.run(
                "SELECT decode(value) FROM parquet_kv_metadata(?) WHERE decode(key) = 'ARROW:schema'",
                table)
            .get(0);
    assertThat(ArrowSchema.parse(arrow).element(2, 0).string(1)).contains("\"stop\":100");
  }

  private Path copyOf(String sample) throws IOException {
    Path table = work.path(sample);
    Files.write(
        Workspace.local(table).toPath(),
        Resources.toByteArray(Resources.getResource("written-by-others/" + sample)));
    return table;
  }

  @Test
  void orderedCategoriesOfPandasKeepTheirDictionary() throws IOException, SQLException {
    Path table = copyOf("pandas-ordered.parquet");
    assertUnfit(inPlace(table, "k,c\n3,top\n"), "'top' is no symbol");
    inPlace(table, "k,c\n3,high\n").run();
    assertThat(Duck.run("FROM ? ORDER BY k", table)).containsExactly("1|high", "2|low", "3|high");
    try (ParquetFileReader in =
        ParquetFileReader.open(new LocalInputFile(Workspace.local(table).toPath()))) {
      ColumnDescriptor column = in.getFileMetaData().getSchema().getColumns().get(1);
      DictionaryPage page = in.readNextRowGroup().getPageReader(column).readDictionaryPage();
      Dictionary listed = page.getEncoding().initDictionary(column, page);
      assertThat(
              IntStream.rangeClosed(0, listed.getMaxId())
                  .mapToObj(id -> listed.decodeToBinary(id).toStringUsingUTF8()))
          .containsExactly("low", "mid", "high");
    }
  }

  @Test
  void pyarrowGetsNoNullForAListOfAFixedLength() throws IOException {
    Path table = copyOf("pyarrow-fixed-lists.parquet");
    assertUnfit(inPlace(table, "{'k':1,'v':null,'s':{'v':[1,2]},'l':[]}"), "'v'", "pyarrow");
    assertUnfit(inPlace(table, "{'k':1,'v':[1,2],'s':null,'l':[]}"), "'s'", "pyarrow");
    assertUnfit(inPlace(table, "{'k':1,'v':[1,2],'s':{'v':[1,2]},'l':[null]}"), "'l'", "pyarrow");
    inPlace(table, "{'k':1,'v':[1,null],'s':{'v':[1,2]},'l':null}").run();
  }

  @Test
  void orderedCategoriesWithoutADictionaryNeedTheirSymbolsInTheSchema() throws SQLException {
    assertRefused(inPlace(categories(1), "k\n"), "'c'", "order");
    Path table = categories(1, new Draft("_PL_ENUM_VALUES2", "1;a2;é"));
    assertUnfit(inPlace(table, "k,c\n1,b\n"), "'b' is no symbol");
    inPlace(table, "k,c\n1,é\n").run();
  }
}
