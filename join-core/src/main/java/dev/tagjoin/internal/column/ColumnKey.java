package dev.tagjoin.internal.column;

import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.StringsAsBytes;
import dev.tagjoin.internal.connector.scan.TableScanner;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.BoundStep;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;

/**
 * The key columns of a table whose rows become the user's objects. They are read by the rules of a
 * join of tables.
 *
 * @param scanned the vectors of the batches that get keys
 */
public record ColumnKey(TableScanner table, List<Carried> scanned, KeyForm form)
    implements Serializable {
  /** A table with the columns that its batches have, which include those of its key. */
  public record Scanned(InputTable table, List<Integer> columns) {
    private List<Integer> keyColumns() {
      return table.options().keys().stream().map(table::find).toList();
    }

    public List<String> keyNames() {
      return keyColumns().stream().map(table.columns()::get).toList();
    }

    private ColumnKey keyedBy(int input, KeyForm form) {
      return new ColumnKey(
          table.scanner(),
          columns.stream().<Carried>map(each -> new Carried.Value(input, each)).toList(),
          form);
    }
  }

  /** The keys of all sides of a step, and what the user should know about how they meet. */
  public record ByValue(List<ColumnKey> sides, BoundStep.Key key, List<String> notes) {}

  /** Matches the key columns of the tables of a plan's first step by value. */
  public static ByValue byValue(List<Scanned> sides, LogicalPlan plan) throws IOException {
    CommonTypes types = new CommonTypes(sides.stream().map(Scanned::table).toList());
    TableStep step = TableStep.first(1, plan, new ResultColumns(types.tables()), types).get(0);
    return new ByValue(
        step.inputs.stream()
            .map(side -> sides.get(side).keyedBy(side, step.matching.formOfInput(side)))
            .toList(),
        step.boundKey(),
        types.notes());
  }

  /** Matches a table's key columns by their text, as an extractor of text would write it. */
  public static ColumnKey asText(Scanned side, Node.Keyed step) throws IOException {
    List<Expression> values = new ArrayList<>();
    for (int column : side.keyColumns()) {
      StringsAsBytes.refuseAgainstExtractor(side.table, column);
      Expression cells = new Expression.Read(new Carried.Value(0, column));
      values.add(Expression.Matched.asText(cells, side.table.operand(column), true));
    }
    List<Domain> domains = Collections.nCopies(values.size(), Domain.TEXT);
    boolean nullsMatch = step.has(Setting.NULLS_MATCH);
    return side.keyedBy(
        0, new KeyForm(values, domains, KeyStyle.ENCODED, nullsMatch, step.bounds()));
  }

  /** Starts one thread's work. */
  public KeyEncoder open() {
    return new KeyEncoder(form, List.of(), Projection.placesIn(scanned));
  }

  public OptionalInt storedKey(int part) {
    return form.storedKey(part, table);
  }
}
