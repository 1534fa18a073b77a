package com.example.stores;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tagjoin.TableSink;
import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class DeltaTest extends Trial {
  private static final String LOG =
      """
      {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
      {"metaData":{"id":"t","format":{"provider":"parquet","options":{}},"partitionColumns":[],"configuration":{},"schemaString":"%s"}}
      {"add":{"path":"rows.parquet","size":%d,"partitionValues":{},"modificationTime":0,"dataChange":true}}
      """;
  private static final String SCHEMA =
      "{'type':'struct','fields':[{'name':'v','type':'string','nullable':true,'metadata':{}}]}";

  @Test
  void readsATableFromItsLogAndFromACheckpoint() throws IOException {
    Path log = Files.createDirectories(folder.resolve("t/_delta_log"));
    copy(text("rows.csv", "v\na\n")).writeTo(TableSink.file(path("rows.parquet"))).run();
    Path rows = Files.move(folder.resolve("rows.parquet"), folder.resolve("t/rows.parquet"));
    Files.writeString(
        log.resolve("00000000000000000000.json"),
        LOG.formatted(SCHEMA.replace("'", "\\\""), Files.size(rows)));
    assertEquals("v\na\n", read("t"));

    // Kernel reads a checkpoint with Parquet's own library, whose jars must fit each other.
    Engine engine = DefaultEngine.create(new Configuration());
    Table.forPath(engine, path("t").toString()).checkpoint(engine, 0);
    assertEquals("v\na\n", read("t"));
  }
}
