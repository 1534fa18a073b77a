package com.example.shop;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.option.Strategy;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.GenericOptionsParser;

/** A full join of orders and customers: {@code ORDERS CUSTOMERS FOLDER STRATEGY}. */
public final class OrdersJob {
  private OrdersJob() {}

  /** Runs the join, and writes its result, side outputs and report into the folder. */
  public static void main(String[] allArgs) throws IOException {
    Configuration conf = new Configuration();
    String[] args = new GenericOptionsParser(conf, allArgs).getRemainingArgs();
    Evidence evidence = new Evidence(conf.get("shop.evidence"));
    Faults faults =
        new Faults(
            evidence,
            List.of(conf.getTrimmedStrings("shop.kill")),
            List.of(conf.getTrimmedStrings("shop.stall")),
            List.of(conf.getTrimmedStrings("shop.throw")));
    String prefix = conf.get("shop.customer.prefix");
    Source<Order> orders =
        Source.lines("left", new Path(args[0]), Order::parse).key(new CustomerKey(faults));
    Source<String> customers =
        Source.<String>lines("right", new Path(args[1]), line -> line)
            .key((line, key) -> key.putText(prefix + line.split(",", -1)[0]));
    Path folder = new Path(args[2]);
    Join.full(orders, customers)
        .select(
            row -> {
              faults.countRow();
              return Lines.of(row.find(orders), row.find(customers));
            })
        .writeTo(Sink.lines(new Path(folder, "result")))
        .strategy(Strategy.valueOf(args[3]))
        .splitSize(conf.getLong("shop.split.size", Integer.MAX_VALUE))
        .skipBadRows()
        .rejects(new Path(folder, "rejects"))
        .unmatched(new Path(folder, "unmatched"))
        .report(new Path(folder, "report.json"))
        .onProgress(
            share -> {
              if (share == 1 && conf.get("shop.publish.after") != null) {
                evidence.await(conf.get("shop.publish.after"));
              }
            })
        .run(conf);
  }
}
