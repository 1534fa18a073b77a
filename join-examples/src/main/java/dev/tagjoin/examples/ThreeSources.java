package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.Table;
import dev.tagjoin.TableSink;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.TableRow;
import org.apache.hadoop.fs.Path;

/** Lists each customer's orders with their phone, where there is one, in a single shuffle. */
public final class ThreeSources {
  private ThreeSources() {}

  public static JoinReport run(Path customerPath, Path orderPath, Path phonePath, Path out) {
    // snippet: three-sources
    Source<TableRow> customers = Source.table("customers", Table.at(customerPath).key("id"));
    Source<TableRow> orders = Source.table("orders", Table.at(orderPath).key("customer"));
    Source<TableRow> phones = Source.table("phones", Table.at(phonePath).key("customer"));
    return Join.inner(customers, orders)
        .optional(phones)
        .columnsOf(customers, "name")
        .columnsOf(orders, "item")
        .columnsOf(phones, "number")
        .writeTo(TableSink.folder(out))
        .run();
    // end
  }
}
