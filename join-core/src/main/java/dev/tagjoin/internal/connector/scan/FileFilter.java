package dev.tagjoin.internal.connector.scan;

import com.google.common.collect.Sets;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The filters of a query that a connector can apply to its stored values, for one thread. */
public final class FileFilter {
  private final List<Test> tests = new ArrayList<>();

  /** A filter on a stored column that is read in its own type. */
  public record Test(int column, Filter filter, Operand operand, ColumnTest cells) {}

  public FileFilter(TableQuery query, TableSchema schema) {
    Set<Integer> retyped = new HashSet<>();
    for (String name :
        Sets.union(query.options().types().keySet(), query.shared().types().keySet())) {
      retyped.addAll(columnsNamed(name, schema));
    }
    for (Filter filter : query.valueFilters()) {
      List<Integer> named = columnsNamed(filter.column(), schema);
      if (named.size() == 1 && !retyped.contains(named.get(0))) {
        Column column = schema.columns().get(named.get(0));
        Operand operand = query.operand(column.name(), column.type(), Operand.Origin.STATED);
        tests.add(new Test(named.get(0), filter, operand, new ColumnTest(filter, operand)));
      }
    }
  }

  /** Returns the columns that a name or a number may stand for. */
  public static List<Integer> columnsNamed(String name, TableSchema schema) {
    List<Integer> named = ColumnNames.named(schema.names(), name);
    int number = ColumnNames.number(name);
    return named.isEmpty() && number > 0 && number <= schema.size() ? List.of(number - 1) : named;
  }

  public List<Test> tests() {
    return tests;
  }
}
