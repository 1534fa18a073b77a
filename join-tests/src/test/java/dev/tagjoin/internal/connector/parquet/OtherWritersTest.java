package dev.tagjoin.internal.connector.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Scans;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What other writers put into a footer. Files of Spark and Hive are made afresh in the Spark suite.
 */
class OtherWritersTest extends InWorkspace {
  private static Path written(String name) throws URISyntaxException {
    return new Path(Resources.getResource("written-by-others/" + name).toURI());
  }

  @Test
  void durationsKeepTheirUnitAndInstantsTheNameOfTheirZone() throws Exception {
    TableFile file = Scans.inspect(Peer.PARQUET, written("pyarrow-durations.parquet")).get(0);
    Path copy = work.path("copy.parquet");
    TableJoin.of(JoinType.SEMI, Table.at(file.file().path()).key("k"), table("k\n1\n"))
        .writeTo(TableSink.file(copy))
        .run();

    assertThat(Scans.jsonOf(file, Long.MAX_VALUE))
        .containsExactly(
            """
        {"k":1,"s":"PT5S","ms":"PT0.005S","l":["PT0.000000005S"],"t":"1970-01-01T00:00:00Z"}""");
    assertThat(file.schema().type(4).label()).endsWith("Europe/Oslo");
    assertThat(Scans.inspect(Peer.PARQUET, copy).get(0).schema()).isEqualTo(file.schema());
  }

  @ParameterizedTest
  @CsvSource({"parquet-cpp version 1.5.1-SNAPSHOT,1", "Polars,1", "parquet-mr version 1.13.1,0"})
  void boundsOfDecimalsCountOnlyFromWritersThatOrderThem(String writer, int rows) throws Exception {
    File file = Workspace.local(work.path("t.parquet"));
    TableFiles.duckDb(
        "COPY (SELECT 1 k, x::decimal(30, 2) x FROM (VALUES (0.5), (2)) t(x)) TO '" + file + "'");
    byte[] bytes = Files.readAllBytes(file.toPath());
    int start = bytes.length - Long.BYTES - Words.intAt(bytes, bytes.length - Long.BYTES);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(bytes, start, bytes.length - start));
    Statistics bounds = footer.row_groups.get(0).columns.get(1).meta_data.statistics;
    bounds.setMax_value(bounds.getMin_value());
    ByteBuilder changed = new ByteBuilder();
    changed.write(bytes, 0, start);
    Util.writeFileMetaData(footer.setCreated_by(writer), changed);
    changed.writeInt(changed.length() - start);
    changed.write(Footer.MAGIC.getBytes(UTF_8));
    Table prices =
        Table.at(work.file("wrong.parquet", changed.toByteArray())).key("k").where("x>1.5");

    assertThat(report(TableJoin.of(JoinType.SEMI, prices, table("k\n1\n"))).outputRows())
        .isEqualTo(rows);
  }
}
