package dev.tagjoin.internal.column;

import dev.tagjoin.internal.connector.InputTable;
import dev.tagjoin.internal.connector.StringsAsBytes;
import dev.tagjoin.internal.connector.TableScanner;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.plan.Arguments;
import dev.tagjoin.internal.plan.BoundStep;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueRule;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;

/**
 * The key columns of a table whose rows become the user's objects. They are read by the rules of a
 * join of tables.
 */
public final class ColumnKey implements Serializable {
  private static final long serialVersionUID = 1;

  private final TableScanner table;
  private final List<Carried> scanned;
  private final List<Expression> values;
  private final KeyForm form;

  private ColumnKey(Scanned side, int input, List<Expression> values, KeyForm form) {
    table = side.table.scanner();
    scanned = side.columns.stream().<Carried>map(each -> new Carried.Value(input, each)).toList();
    this.values = values;
    this.form = form;
  }

  /** A table with the columns that its batches have, which include those of its key. */
  public record Scanned(InputTable table, List<Integer> columns) {
    private List<Integer> keyColumns() {
      return table.options().keys().stream().map(table::find).toList();
    }

    public List<String> keyNames() {
      return keyColumns().stream().map(table.columns()::get).toList();
    }
  }

  /**
   * The keys of all sides of a step.
   *
   * @param notes what the user should know about how the columns meet
   */
  public record ByValue(List<ColumnKey> sides, BoundStep.Key key, List<String> notes) {}

  /** Matches the key columns of some tables by value. */
  public static ByValue byValue(List<Scanned> sides, Node.Keyed step, Configuration conf)
      throws IOException {
    List<InputTable> tables = sides.stream().map(Scanned::table).toList();
    ResultColumns all = new ResultColumns(tables);
    List<List<ResultColumn>> columns = new ArrayList<>();
    for (Scanned side : sides) {
      columns.add(side.keyColumns().stream().map(each -> all.of(columns.size(), each)).toList());
    }
    int width = columns.get(0).size();
    Arguments.require(
        columns.stream().allMatch(key -> key.size() == width),
        "Every table needs the same number of key columns, at least one.");
    CommonTypes types = new CommonTypes(tables, conf);
    KeyTypeResolver matching =
        new KeyTypeResolver(types, step, columns, width, Operation.JOIN, false);
    // A cogroup shows its key, and a bare one would not tell null from an empty text.
    KeyStyle style =
        step.operation() == Operation.COGROUP && matching.style() == KeyStyle.BARE_TEXT
            ? KeyStyle.ENCODED
            : matching.style();
    List<ColumnKey> keys = new ArrayList<>();
    for (int side = 0; side < sides.size(); side++) {
      KeyForm form = matching.form(side);
      keys.add(
          new ColumnKey(
              sides.get(side),
              side,
              matching.values(side, CopiedColumn.expressions(tables), 0, ColumnKey::read),
              new KeyForm(form.key(), style, form.nullsMatch(), 0, form.bounds())));
    }
    return new ByValue(
        keys, new BoundStep.Key(style, sides.get(0).keyNames(), matching::encode), types.notes());
  }

  /** Matches a table's key columns by their text, as an extractor of text would write it. */
  public static ColumnKey asText(Scanned side, Node.Keyed step, Configuration conf)
      throws IOException {
    List<Expression> values = new ArrayList<>();
    for (int column : side.keyColumns()) {
      StringsAsBytes.refuseAgainstExtractor(side.table, column);
      Operand operand = side.table.operand(column);
      Form form = operand.type().kind() == Type.Kind.BINARY ? Form.BASE64 : Form.TEXT;
      values.add(
          new Expression.Matched(
              read(new ResultColumn.Origin(0, column)),
              new ValueRule(operand, new CommonType(form, true, Map.of()))));
    }
    List<Domain> domains = Collections.nCopies(values.size(), Domain.TEXT);
    return new ColumnKey(
        side,
        0,
        values,
        new KeyForm(domains, KeyStyle.ENCODED, step.has(Setting.NULLS_MATCH), 0, step.bounds()));
  }

  private static Expression read(ResultColumn.Origin origin) {
    return new Expression.Read(new Carried.Value(origin));
  }

  /** Starts one thread's work. */
  public KeyEncoder open() {
    return new KeyEncoder(form, values, Projection.placesIn(scanned));
  }

  /** Answers for {@link KeyedInput#storedKey}. */
  public OptionalInt storedKey(int part) {
    return TableRows.storedColumn(values.get(part), table);
  }
}
