package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.format.Avro;
import dev.tagjoin.format.Parquet;
import dev.tagjoin.format.Schemas;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Joins orders in Parquet to customers in Avro and writes Parquet. It needs {@code parquet-avro}
 * and {@code avro-mapred}.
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

  /** Joins two Parquet tables on their column {@code customer_id}, and keeps all their columns. */
  public static JoinReport keepAllColumns(
      Path orderPath, Path customerPath, Path out, Configuration conf) {
    KeyExtractor<GenericRecord> id =
        KeyExtractor.ofLong(record -> (Long) record.get("customer_id"));
    Source<GenericRecord> orders = Parquet.source("orders", orderPath).key(id);
    Source<GenericRecord> customers = Parquet.source("customers", customerPath).key(id);
    // snippet: combined-schema
    Schema sale =
        Schemas.combine(
            "Sale", orders.schema(Schema.class, conf), customers.schema(Schema.class, conf));
    return Join.left(orders, customers)
        .select(row -> merge(sale, row.get(orders), row.find(customers).orElse(null)))
        .writeTo(Parquet.sink(out, sale))
        .run(conf);
    // end
  }

  private static GenericRecord merge(
      Schema schema, GenericRecord left, @Nullable GenericRecord right) {
    GenericRecord merged = new GenericData.Record(schema);
    for (Schema.Field field : schema.getFields()) {
      GenericRecord side = left.hasField(field.name()) ? left : right;
      merged.put(field.pos(), side == null ? null : side.get(field.name()));
    }
    return merged;
  }
}
