package dev.tagjoin.examples;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.JoinReport;
import java.util.Map;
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

  /**
   * Writes the rows that differ between two versions of a table, and the old one brought up to
   * date.
   */
  public static Map<String, Long> compareAndMerge(Path oldPath, Path newPath, Path out) {
    // snippet: compare
    Table before = Table.at(oldPath).key("id").unique();
    Table after = Table.at(newPath).key("id").unique();
    JoinReport report =
        TableJoin.of(JoinType.FULL, before, after)
            .compare()
            .changedOnly()
            .suffix("_new")
            .writeTo(TableSink.file(new Path(out, "changes.csv")))
            .run();
    TableJoin.of(JoinType.FULL, before, after)
        .merge()
        .writeTo(TableSink.file(new Path(out, "merged.csv")))
        .run();
    return report.changedColumns();
    // end
  }
}
