package com.example.stores;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.format.Avro;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroTest extends Trial {
  @ParameterizedTest
  @ValueSource(strings = {"none", "deflate", "snappy", "zstd", "bzip2", "xz"})
  void readsWhatItWrites(String codec) throws IOException {
    assertReadsBack(FileFormat.AVRO, codec);
  }

  @Test
  void joinsRecords() throws IOException {
    assertReadsBack(FileFormat.AVRO, "snappy");
    Source<GenericRecord> rows =
        Avro.source("rows", path("t")).key((row, key) -> key.putText(row.get("v").toString()));
    Source<String> wanted =
        Source.<String>lines("wanted", path("wanted.txt"), line -> line)
            .key((line, key) -> key.putText(line));
    text("wanted.txt", "b\n");
    Schema schema = SchemaBuilder.record("Found").fields().requiredString("v").endRecord();

    Join.inner(rows, wanted)
        .<GenericRecord>select(row -> row.get(rows))
        .writeTo(Avro.sink(path("found"), schema))
        .run();

    assertEquals("v\nb\n", read("found"));
  }
}
