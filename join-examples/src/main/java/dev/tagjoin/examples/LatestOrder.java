package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.Table;
import dev.tagjoin.TableSink;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TableRow;
import org.apache.hadoop.fs.Path;

/** Gives each customer their latest order, by a secondary sort. */
public final class LatestOrder {
  private LatestOrder() {}

  @SuppressWarnings("NullAway") // It cannot see that an extractor's function may return null.
  public static JoinReport run(Path customerPath, Path orderPath, Path out) {
    Source<TableRow> customers = Source.table("customers", Table.at(customerPath).key("id"));
    // snippet: last-match
    Source<TableRow> orders =
        Source.table("orders", Table.at(orderPath).key("customer"))
            .sortedBy(KeyExtractor.ofInstant(order -> order.getInstant("day")));
    return Join.inner(customers, orders)
        .lastMatch()
        .columnsOf(customers, "name")
        .columnsOf(orders, "item")
        .writeTo(TableSink.folder(out))
        .run();
    // end
  }
}
