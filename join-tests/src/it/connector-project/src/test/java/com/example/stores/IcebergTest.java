package com.example.stores;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class IcebergTest extends Trial {
  @Test
  void createsChangesAndReadsATable() throws IOException {
    copy(text("rows.csv", "k,v\n1,a\n2,b\n")).writeTo(TableSink.iceberg(path("t"))).run();
    TableJoin.apply(Table.at(path("t")).key("k"), text("feed.csv", "k,v,op\n2,,D\n").key("k"))
        .deleteWhere("op=D")
        .writeTo(TableSink.iceberg(path("t")))
        .overwrite()
        .run();
    assertEquals("k,v\n1,a\n", read("t"));
  }
}
