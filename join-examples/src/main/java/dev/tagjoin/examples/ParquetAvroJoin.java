package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.format.Avro;
import dev.tagjoin.format.Parquet;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.fs.Path;

/**
 * Joins orders in Parquet to customers in Avro and writes Parquet. It needs {@code parquet-avro}
 * and {@code avro-mapred}, which the runnable jar leaves out.
 */
public final class ParquetAvroJoin {
  private static final Schema SALE =
      SchemaBuilder.record("Sale")
          .fields()
          .requiredString("customer")
          .name("total")
          .type(LogicalTypes.decimal(12, 2).addToSchema(Schema.create(Schema.Type.BYTES)))
          .noDefault()
          .endRecord();

  private ParquetAvroJoin() {}

  public static JoinReport run(Path orderPath, Path customerPath, Path out) {
    // snippet: parquet-avro
    Source<GenericRecord> orders =
        Parquet.source("orders", orderPath, "customer_id", "total")
            .key(KeyExtractor.ofLong(order -> (Long) order.get("customer_id")));
    Source<GenericRecord> customers =
        Avro.source("customers", customerPath, "id", "name")
            .key(KeyExtractor.ofInt(customer -> (Integer) customer.get("id")));
    return Join.inner(orders, customers)
        .select(
            row ->
                new GenericRecordBuilder(SALE)
                    .set("customer", row.get(customers).get("name"))
                    .set("total", row.get(orders).get("total"))
                    .build())
        .writeTo(Parquet.sink(out, SALE))
        .run();
    // end
  }
}
