package dev.tagjoin.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetAvroJoinTest {
  private static final Schema CUSTOMER =
      SchemaBuilder.record("Customer")
          .fields()
          .requiredString("note")
          .requiredInt("id")
          .requiredString("name")
          .endRecord();

  @Test
  void duckDbReadsTheJoinOfWhatItWrote(@TempDir java.nio.file.Path folder) throws Exception {
    Workspace files = new Workspace(folder);
    writeCustomers(folder.resolve("customers.avro").toFile(), "north", "南方", "west");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {

      sql.execute(
          """
          COPY (SELECT 'unread' AS "gift note", id::BIGINT AS customer_id, total::DECIMAL(12, 2) AS total
                FROM (VALUES (0, 19.99), (1, -0.05), (0, 1234567890.12), (7, 1), (NULL, 2)) t(id, total))
          TO '%s' (FORMAT parquet)"""
              .formatted(files.path("orders.parquet")));

      ParquetAvroJoin.run(
          files.path("orders.parquet"), files.path("customers.avro"), files.path("out"));

      List<String> sales = new ArrayList<>();
      try (ResultSet rows =
          sql.executeQuery("FROM read_parquet('%s/*.parquet')".formatted(files.path("out")))) {
        assertThat(rows.getMetaData().getColumnTypeName(2)).isEqualTo("DECIMAL(12,2)");
        while (rows.next()) {
          sales.add(rows.getString("customer") + " " + rows.getBigDecimal("total"));
        }
      }
      assertThat(sales).containsExactlyInAnyOrder("north 19.99", "north 1234567890.12", "南方 -0.05");
    }
  }

  @Test
  void keepsAllColumnsOfBothSources(@TempDir java.nio.file.Path folder) throws Exception {
    Workspace files = new Workspace(folder);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      sql.execute(
          "COPY (SELECT i AS customer_id, 1.50 AS total FROM range(2) t(i)) TO '%s'"
              .formatted(files.path("orders.parquet")));
      sql.execute(
          "COPY (SELECT 'Zoë' AS \"first name\", 1::BIGINT AS customer_id) TO '%s'"
              .formatted(files.path("customers.parquet")));

      ParquetAvroJoin.keepAllColumns(
          files.path("orders.parquet"),
          files.path("customers.parquet"),
          files.path("out"),
          new Configuration());

      try (ResultSet rows =
          sql.executeQuery(
              "SELECT list(t ORDER BY customer_id)::VARCHAR FROM '%s/*.parquet' t"
                  .formatted(files.path("out")))) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getString(1))
            .isEqualTo(
                "[{'customer_id': 0, 'total': 1.50, 'first name': NULL},"
                    + " {'customer_id': 1, 'total': 1.50, 'first name': Zoë}]");
      }
    }
  }

  private static void writeCustomers(File file, String... names) throws IOException {
    try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.create(CUSTOMER, file);
      for (int id = 0; id < names.length; id++) {
        writer.append(
            new GenericRecordBuilder(CUSTOMER)
                .set("note", "unread")
                .set("id", id)
                .set("name", names[id])
                .build());
      }
    }
  }
}
