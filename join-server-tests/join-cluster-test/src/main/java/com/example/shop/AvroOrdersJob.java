package com.example.shop;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.format.Avro;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.GenericOptionsParser;
import org.apache.hadoop.util.ReflectionUtils;

/** Submits a join of Avro orders and text customers itself: {@code ORDERS CUSTOMERS FOLDER}. */
public final class AvroOrdersJob {
  private static final Schema NAMED =
      SchemaBuilder.record("Named")
          .fields()
          .requiredString("order")
          .requiredString("name")
          .endRecord();

  private AvroOrdersJob() {}

  /** Writes each order with its customer's name, as Avro. */
  public static void main(String[] allArgs)
      throws IOException, InterruptedException, ClassNotFoundException {
    Configuration conf = new Configuration();
    String[] args = new GenericOptionsParser(conf, allArgs).getRemainingArgs();
    Source<GenericRecord> orders =
        Avro.source("orders", new Path(args[0]))
            .key((order, key) -> key.putText(order.get("customer").toString()));
    Source<String[]> customers =
        Source.<String[]>lines("customers", new Path(args[1]), line -> line.split(",", -1))
            .key((fields, key) -> key.putText(fields[0]));
    try (Job job =
        Join.inner(orders, customers)
            .<GenericRecord>select(
                row ->
                    new GenericRecordBuilder(NAMED)
                        .set("order", row.get(orders).get("order"))
                        .set("name", row.get(customers)[1])
                        .build())
            .writeTo(Avro.sink(new Path(args[2]), NAMED))
            .job(conf)) {
      // A tool may ask for the splits before it submits.
      ReflectionUtils.newInstance(job.getInputFormatClass(), conf).getSplits(job);
      System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
  }
}
