package com.example.lakes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.JoinType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LakesTest {
  private static final String LOG =
      """
      {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
      {"metaData":{"id":"t","format":{"provider":"parquet","options":{}},"partitionColumns":[],"configuration":{},"schemaString":"%s"}}
      {"add":{"path":"rows.parquet","size":%d,"partitionValues":{},"modificationTime":0,"dataChange":true}}
      """;
  private static final String SCHEMA =
      "{'type':'struct','fields':[{'name':'v','type':'string','nullable':true,'metadata':{}}]}";

  @TempDir Path folder;

  private org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(folder.resolve(name).toUri());
  }

  private Table text(String name, String rows) throws IOException {
    Files.writeString(folder.resolve(name), rows);
    return Table.at(path(name));
  }

  private TableJoin copy(Table table) throws IOException {
    return TableJoin.of(JoinType.ANTI, table.key("1"), text("none.csv", "k\n").key("k"));
  }

  private String read(String name) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    copy(Table.at(path(name))).writeTo(TableSink.stream(out)).run();
    return out.toString(UTF_8);
  }

  @Test
  void iceberg() throws IOException {
    copy(text("rows.csv", "k,v\n1,a\n2,b\n")).writeTo(TableSink.iceberg(path("t"))).run();
    TableJoin.apply(Table.at(path("t")).key("k"), text("feed.csv", "k,v,op\n2,,D\n").key("k"))
        .deleteWhere("op=D")
        .writeTo(TableSink.iceberg(path("t")))
        .overwrite()
        .run();
    assertEquals("k,v\n1,a\n", read("t"));
  }

  @Test
  void delta() throws IOException {
    Path log = Files.createDirectories(folder.resolve("t/_delta_log"));
    copy(text("rows.csv", "v\na\n")).writeTo(TableSink.file(path("rows.parquet"))).run();
    Path rows = Files.move(folder.resolve("rows.parquet"), folder.resolve("t/rows.parquet"));
    Files.writeString(
        log.resolve("00000000000000000000.json"),
        LOG.formatted(SCHEMA.replace("'", "\\\""), Files.size(rows)));
    assertEquals("v\na\n", read("t"));
  }
}
