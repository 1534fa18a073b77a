package com.example.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** Writes and reads small tables in a folder of the test's own. */
abstract class Trial {
  @TempDir Path folder;

  org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(folder.resolve(name).toUri());
  }

  Table text(String name, String rows) throws IOException {
    Files.writeString(folder.resolve(name), rows);
    return Table.at(path(name));
  }

  TableJoin copy(Table table) throws IOException {
    return TableJoin.of(JoinType.ANTI, table.key("1"), text("none.csv", "k\n").key("k"));
  }

  String read(String name) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    copy(Table.at(path(name))).writeTo(TableSink.stream(out).format(FileFormat.CSV)).run();
    return out.toString(UTF_8);
  }

  /** Writes the table "t" in a format and a codec, and reads it again. */
  void assertReadsBack(FileFormat format, String codec) throws IOException {
    String rows = "k,v\n1," + "a".repeat(1000) + "\n2,b\n";
    copy(text("rows.csv", rows))
        .writeTo(TableSink.folder(path("t")).format(format).compress(codec))
        .run();
    assertEquals(rows, read("t"));
  }
}
