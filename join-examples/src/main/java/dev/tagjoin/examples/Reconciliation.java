package dev.tagjoin.examples;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.JoinReport;
import org.apache.hadoop.fs.Path;

/** Matches payments to invoices in two delimited files, and fails if the data looks wrong. */
public final class Reconciliation {
  private Reconciliation() {}

  /** Writes the result, the rows left over and a report into the folder {@code out}. */
  public static JoinReport run(Path paymentPath, Path invoicePath, Path out) {
    // snippet: tables
    Table payments = Table.at(paymentPath).key("invoice");
    Table invoices = Table.at(invoicePath).key("number").unique();
    return TableJoin.of(JoinType.INNER, payments, invoices)
        .keyTypes(KeyType.NUMBER)
        .select("invoice", "paid", "due")
        .maxUnmatched(1)
        .skipBadRows(10)
        .rejects(new Path(out, "rejects"))
        .unmatched(new Path(out, "unmatched"))
        .report(new Path(out, "report.html"))
        .writeTo(TableSink.file(new Path(out, "paid.csv")))
        .run();
    // end
  }
}
