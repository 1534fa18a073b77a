package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.Table;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TableRow;
import java.time.LocalDate;
import org.apache.hadoop.fs.Path;

/** Gives each customer their latest order, by a secondary sort. */
public final class LatestOrder {
  private LatestOrder() {}

  public static JoinReport run(Path customerPath, Path orderPath, Path out) {
    Source<TableRow> customers = Source.table("customers", Table.at(customerPath).key("id"));
    // snippet: last-match
    Source<TableRow> orders =
        Source.table("orders", Table.at(orderPath).key("customer"))
            .sortedBy(KeyExtractor.ofLong(order -> LocalDate.parse(order.get("day")).toEpochDay()));
    return Join.inner(customers, orders)
        .lastMatch()
        .select(row -> row.get(customers).get("name") + "," + row.get(orders).get("item"))
        .writeTo(Sink.lines(out))
        .run();
    // end
  }
}
