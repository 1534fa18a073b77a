package dev.tagjoin.internal.connector.scan;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.CellOrder;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Encodings;
import dev.tagjoin.internal.type.FieldPath;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives a listed table the fields, types, added columns and filters that its join asks for. */
public final class TableInspector {
  private final TableQuery query;
  private final TableContents contents;
  private final @Nullable Locale locale;
  private final List<ScanColumn> columns = new ArrayList<>();
  private final List<String> names = new ArrayList<>();

  public TableInspector(TableQuery query, TableContents contents) {
    this.query = query;
    this.contents = contents;
    locale = query.options().text().locale();
    for (Column column : contents.schema().columns()) {
      add(column.name(), columns.size(), null, column.type());
    }
  }

  private void add(String name, int stored, @Nullable FieldPath path, Type type) {
    Operand.Origin origin =
        type.kind() == Type.Kind.TEXT
            ? Operand.Origin.TEXT
            : contents.typing() == Typing.GUESSED ? Operand.Origin.JSON : Operand.Origin.STATED;
    // The names of folders, typed files and feeds are written by programs, in the plain spelling.
    boolean isPlain =
        origin == Operand.Origin.STATED
            || contents.partitionTypes().containsKey(stored)
            || query.options().feed() != null;
    Operand raw = query.operand(name, type, origin).withLocale(isPlain ? null : locale);
    columns.add(new ScanColumn(stored, path, raw, raw));
    names.add(name);
  }

  public InputTable inspect(RunContext run) throws IOException {
    Streams.concat(
            query.named().stream(),
            query.filters().stream().flatMap(Filter::columns),
            query.added().stream().flatMap(added -> added.columns().stream()),
            query.options().types().keySet().stream(),
            query.shared().types().keySet().stream(),
            query.shared().mentioned().stream())
        .filter(name -> name.contains(".") && query.addedAs(name) == null)
        .forEach(this::addField);
    Set<Integer> declared = new HashSet<>();
    declareTypes(declared, name -> has(name) || query.addedAs(name) == null);
    if (query.options().inferTypes()) {
      infer(declared, run);
    }
    List<String> own = List.copyOf(names);
    query.added().forEach(added -> addColumn(added, own));
    // The added columns get their types only now, since they are made of typed ones.
    declareTypes(declared, name -> true);
    List<Map.Entry<Integer, Filter>> applied = new ArrayList<>();
    for (Filter filter : query.filters()) {
      if (!filter.optional() || filter.columns().allMatch(this::has)) {
        int column = Columns.find(names, filter.column(), query.name());

        applied.add(Maps.immutableEntry(column, filter));
      }
    }
    InputTable table =
        new InputTable(
            query,
            contents,
            new TableScanner(contents.schema(), List.copyOf(columns), applied),
            run);
    for (Map.Entry<Integer, Filter> test : applied) {
      check(test.getValue(), test.getKey(), table);
    }
    return table;
  }

  /** Makes a test once, so that a value or a column of the wrong type is refused before the job. */
  private void check(Filter filter, int column, InputTable table) throws IOException {
    String other = filter.other();
    if (other == null) {
      filter.requireNoColumnOf(table, filter.setting());
      new ColumnTest(filter, table.operand(column)).passes(null);
      StringsAsBytes.refuseAgainstFilter(table, column, filter);
      return;
    }
    Arguments.require(
        has(other),
        "%s\nTo compare two columns of different inputs, use %s.",
        Columns.missing(names, other, query.name()),
        Setting.IF);
    CellOrder.meetingOf(
        table.operand(column), table.operand(Columns.find(names, other, query.name())));
  }

  private void declareTypes(Set<Integer> declared, Predicate<String> isDue) {
    for (Map.Entry<String, Type> own : query.options().types().entrySet()) {
      if (isDue.test(own.getKey())) {
        declare(Columns.find(names, own.getKey(), query.name()), own.getValue(), declared);
      }
    }
    for (Map.Entry<String, Type> shared : query.shared().types().entrySet()) {
      if (has(shared.getKey())) {
        declare(Columns.find(names, shared.getKey(), query.name()), shared.getValue(), declared);
      }
    }
  }

  /** Adds a column if the table has what it is made of, among its {@code own} columns. */
  private void addColumn(AddedColumn added, List<String> own) {
    boolean hasAll = added.columns().stream().allMatch(column -> Columns.has(own, column));
    // An input without even a header is taken to have whatever columns the run names.
    if (contents.listing().parts().isEmpty()
        && contents.schema().columns().stream().allMatch(column -> column.type().equals(Type.NULL))
        && (!hasAll || has(added.name()))) {
      return;
    }
    for (String column : added.columns()) {
      Arguments.require(
          Columns.has(own, column)
              || query.addedAs(column) == null
              || added.equals(query.addedAs(column)),
          "%s names the added column %q, but nothing nests. Name a column of the input.",
          Setting.ADD.to(added),
          column);
    }
    if (added.optional() && !hasAll) {
      return;
    }
    List<ScanColumn> arguments =
        added.columns().stream()
            .map(column -> columns.get(Columns.find(own, column, query.name())))
            .toList();
    Arguments.require(
        !has(added.name()),
        "%s cannot add %q to %s, which has such a column. Choose another name.",
        Setting.ADD,
        added.name(),
        query.name());
    columns.add(new Formula(added, arguments).toColumn(query, contents.typing()));
    names.add(added.name());
  }

  private boolean has(String column) {
    return Columns.has(names, column);
  }

  private void addField(String mention) {
    String prefix = query.name() + ".";
    String name =
        mention.startsWith(prefix) && !has(mention) ? mention.substring(prefix.length()) : mention;
    for (int dot = name.lastIndexOf('.');
        dot > 0 && !has(name);
        dot = name.lastIndexOf('.', dot - 1)) {
      for (int root : ColumnNames.named(contents.schema().names(), name.substring(0, dot))) {
        FieldPath path = FieldPath.find(contents.schema().type(root), name.substring(dot + 1));
        if (path != null && !has(name)) {
          add(name, root, path, path.type());
        }
      }
    }
  }

  // The table's own declarations come first, and win.
  private void declare(int index, Type type, Set<Integer> declared) {
    ScanColumn column = columns.get(index);
    // An option for all inputs may name a code for a column that one of them has decoded.
    Type own = column.raw().type();
    boolean isDecoded =
        Encodings.isEncoded(type)
            && (own.kind() == type.kind() || (own.isPointInTime() && type.isPointInTime()));
    if (!declared.add(index) || isDecoded) {
      return;
    }
    if (!Casts.isPossible(column.raw().type(), type)) {
      throw Arguments.invalid(
          "%s cannot read the column %q of %s, which is %t, as %s.",
          Setting.TYPES, names.get(index), query.name(), own, TypeNames.of(type));
    }
    columns.set(index, column.as(type, Operand.Origin.STATED));
  }

  private void infer(Set<Integer> declared, RunContext run) throws IOException {
    List<Integer> open =
        IntStream.range(0, contents.schema().size())
            .filter(
                column ->
                    contents.schema().type(column).kind() == Type.Kind.TEXT
                        && !declared.contains(column)
                        && !contents.partitionTypes().containsKey(column)
                        && !contents.conflicts().containsKey(column))
            .boxed()
            .toList();
    List<Type> types =
        ColumnCensus.ofText(
            new TableScanner(contents.schema(), List.copyOf(columns), List.of()),
            contents.listing(),
            open,
            run);
    for (int index = 0; index < open.size(); index++) {
      if (types.get(index).kind() != Type.Kind.TEXT) {
        columns.set(
            open.get(index),
            columns.get(open.get(index)).as(types.get(index), Operand.Origin.INFERRED));
      }
    }
  }
}
