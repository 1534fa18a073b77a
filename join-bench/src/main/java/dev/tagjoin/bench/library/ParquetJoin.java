package dev.tagjoin.bench.library;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.format.Parquet;
import dev.tagjoin.format.Schemas;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Joins {@code LINEITEM ORDERS OUTPUT} as Avro's records, and prints the report as JSON. */
public final class ParquetJoin {
  private ParquetJoin() {}

  public static void main(String[] paths) {
    Source<GenericRecord> items =
        Parquet.source("lineitem", new Path(paths[0]))
            .key(KeyExtractor.ofLong(item -> (Long) item.get(0)));
    Source<GenericRecord> orders =
        Parquet.source("orders", new Path(paths[1]))
            .key(KeyExtractor.ofLong(order -> (Long) order.get(0)));
    Configuration conf = new Configuration();
    Schema both =
        Schemas.combine(
            "Sale", items.schema(Schema.class, conf), orders.schema(Schema.class, conf));
    Schema result =
        Schema.createRecord(
            "Sale",
            null,
            null,
            false,
            both.getFields().stream()
                .filter(field -> !field.name().equals("o_orderkey"))
                .map(field -> new Schema.Field(field, field.schema()))
                .toList());
    JoinReport report =
        Join.inner(items, orders)
            .select(row -> sale(result, row.get(items), row.get(orders)))
            .writeTo(Parquet.sink(new Path(paths[2]), result).compress("snappy"))
            .run(conf);
    System.out.print(report.toJson());
  }

  private static GenericRecord sale(Schema schema, GenericRecord item, GenericRecord order) {
    GenericRecord sale = new GenericData.Record(schema);
    int itemFields = item.getSchema().getFields().size();
    for (int i = 0; i < schema.getFields().size(); i++) {
      sale.put(i, i < itemFields ? item.get(i) : order.get(i - itemFields + 1));
    }
    return sale;
  }
}
