package dev.tagjoin.internal.column;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.connector.scan.TextRun;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Period;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Makes the expressions of a join's columns, and has the {@link Projection} carry what they read.
 */
final class Expressions {
  private final List<InputTable> tables;
  private final Projection projection;
  private final boolean copiesText;

  /**
   * With {@code copiesText}, delimited text goes to a text result in runs, which cannot be changed
   * on the way.
   */
  Expressions(List<InputTable> tables, Projection projection, boolean copiesText) {
    this.copiesText = copiesText;
    this.tables = tables;
    this.projection = projection;
  }

  Projection projection() {
    return projection;
  }

  Operand operand(ResultColumn.Origin origin) {
    return tables.get(origin.input()).operand(origin.index());
  }

  /** Reads an input's column, and has it carried up to a step. */
  Expression read(ResultColumn.Origin origin, int step) {
    return new Expression.Read(projection.carry(new Carried.Value(origin), step));
  }

  Carried presence(int input, int step) {
    return projection.carry(new Carried.Presence(input), step);
  }

  /** Takes, for each row, what {@code value} makes of the first origin whose input is present. */
  Expression firstOf(
      List<ResultColumn.Origin> origins,
      Layout layout,
      int step,
      Function<ResultColumn.Origin, Expression> value) {
    return origins.size() == 1
        ? value.apply(origins.get(0))
        : new FirstPresent(
            origins.stream().map(value).toList(),
            origins.stream()
                .limit(origins.size() - 1L)
                .map(origin -> presence(origin.input(), step))
                .toList(),
            layout);
  }

  /** Reads a result's column in the type that the result gives it. */
  Expression typed(ResultColumn column, int step) {
    if (column.own().input() < 0) {
      return computed(column, step);
    }
    Type type = column.column().type();
    return firstOf(
        column.origins(),
        type.layout(),
        step,
        origin -> {
          Operand from = operand(origin);
          // A token stands for null in delimited text, and where a string becomes a number or a
          // time.
          boolean hasTokens =
              !from.nullTokens().isEmpty()
                  && (from.type().equals(Type.TEXT)
                      || (Form.of(type).isOrdinal() && !from.type().equals(type)));
          Expression values = read(origin, step);
          Operand source = hasTokens ? from : from.withNullTokens(List.of());
          if (from.type().equals(type) && !hasTokens) {
            return values;
          }
          // The cast of a single column must not lose its spelling, as 01067 would in a number.
          // Merged columns were compared by value already, so theirs may.
          return new Expression.Cast(values, source, type, column.origins().size() == 1);
        });
  }

  /** Spells a column as the text that names a folder. */
  Expression folderName(ResultColumn column) {
    if (column.own().input() == ResultColumn.PERIODS) {
      return periods(column, projection.lastStep(), true);
    }
    if (column.own().input() == ResultColumn.OUTCOME) {
      Operand outcome = Operand.of(column.name(), column.column().type());
      return Expression.Matched.asText(computed(column, projection.lastStep()), outcome, true);
    }
    if (column.own().input() < 0) {
      throw Arguments.invalid(
          "%s takes columns of the inputs, and %q is none.", Setting.PARTITION_BY, column.name());
    }
    int step = projection.lastStep();
    return firstOf(
        column.origins(),
        Layout.BYTES,
        step,
        origin -> {
          Operand from = operand(origin).withNullTokens(List.of());
          boolean isOfFolders =
              tables.get(origin.input()).partitionColumns().contains(origin.index());
          return Expression.Matched.asText(
              read(origin, step), from, from.type().kind() != Type.Kind.STRING && !isOfFolders);
        });
  }

  private Expression periods(ResultColumn column, int step, boolean asText) {
    Period period = ResultColumn.KINDS_OF_PERIODS.get(column.own().index());
    return firstOf(
        column.origins(),
        asText ? Layout.BYTES : period.type().layout(),
        step,
        origin -> new Expression.Periods(read(origin, step), operand(origin), period, asText));
  }

  private Expression computed(ResultColumn column, int step) {
    if (column.own().input() == ResultColumn.PERIODS) {
      return periods(column, step, false);
    }
    if (column.own().input() == ResultColumn.NULLS) {
      return new Expression.Nulls(column.column().type().layout());
    }
    if (column.own().input() == ResultColumn.OUTCOME) {
      Type type = column.own().index() == 0 ? Type.INT : Type.BOOLEAN;
      Expression values = new Expression.Read(new Carried.Appended(column.own().index()));
      return type.equals(column.column().type())
          ? values
          : new Expression.Cast(
              values, Operand.of(column.name(), type), column.column().type(), false);
    }
    if (column.own().input() == ResultColumn.CHANGES) {
      return new Expression.Read(ComparisonPlan.CHANGED);
    }
    return new Indicator(
        tables.stream().map(InputTable::name).toList(),
        IntStream.range(0, tables.size()).mapToObj(input -> presence(input, step)).toList());
  }

  /**
   * Columns as runs of delimited text. Neighbours from an input of delimited text are copied as one
   * run from where they are read. Any other column is spelled only when it is written, as it came
   * and whatever the result's type for it.
   */
  List<Run> runs(List<ResultColumn> columns, RowEncoding encoding, int step) {
    InputTable table = tables.get(0);
    if (table.hasSpellings()) {
      return columns.stream()
          .map(column -> new ResultColumn.Origin(0, table.spelling(column.own().index())))
          .map(fields -> new Run(read(fields, step), 1))
          .toList();
    }
    List<Run> runs = new ArrayList<>();
    for (int from = 0, to = 1; from < columns.size(); from = to++) {
      while (to < columns.size() && shareRun(columns.get(from), columns.get(to))) {
        to++;
      }
      List<ResultColumn> own = columns.subList(from, to);
      runs.add(
          new Run(
              isText(own.get(0).origins().get(0))
                  ? copied(own, encoding, step)
                  : spelled(own, encoding, step),
              own.size()));
    }
    return runs;
  }

  /** Some neighbouring columns of a text result. */
  record Run(Expression text, int width) {}

  private boolean isText(ResultColumn.Origin origin) {
    return copiesText && origin.input() >= 0 && tables.get(origin.input()).typing() == Typing.NONE;
  }

  private boolean shareRun(ResultColumn one, ResultColumn other) {
    ResultColumn.Origin first = one.origins().get(0);
    return isText(first)
        ? first.input() == other.origins().get(0).input()
        : !isText(other.origins().get(0))
            && one.origins().size() == 1
            && other.origins().size() == 1;
  }

  private Expression copied(List<ResultColumn> columns, RowEncoding encoding, int step) {
    Carried.Run run =
        projection.carry(
            new Carried.Run(
                columns.get(0).origins().get(0).input(),
                new TextRun(
                    columns.stream().map(column -> column.origins().get(0).index()).toList(),
                    encoding)),
            step);
    Map<Integer, Expression> others = new HashMap<>();
    for (int index = 0; index < columns.size(); index++) {
      List<ResultColumn.Origin> origins = columns.get(index).origins();
      if (origins.size() > 1) {
        others.put(index, spelledAlone(origins.subList(1, origins.size()), encoding, step));
      }
    }
    return others.isEmpty() ? new Expression.Read(run) : new RunOrElse(run, others);
  }

  private Expression spelled(List<ResultColumn> columns, RowEncoding encoding, int step) {
    if (columns.get(0).origins().size() > 1 && !hasOtherUnit(columns.get(0))) {
      return spelledAlone(columns.get(0).origins(), encoding, step);
    }
    List<Expression> values = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    for (ResultColumn column : columns) {
      boolean isAsItCame = column.own().input() >= 0 && !hasOtherUnit(column);
      values.add(isAsItCame ? read(column.origins().get(0), step) : typed(column, step));
      types.add(
          isAsItCame
              ? operand(column.origins().get(0)).type()
              : column.own().input() < 0 && column.own().input() != ResultColumn.OUTCOME
                  ? Type.TEXT
                  : column.column().type());
    }
    return new Expression.Spelled(values, types, encoding);
  }

  private boolean hasOtherUnit(ResultColumn column) {
    Type type = column.column().type();
    return type.kind() == Type.Kind.TIMESTAMP
        && column.origins().stream()
            .map(origin -> operand(origin).type())
            .allMatch(own -> own.kind() == type.kind() && !own.equals(type));
  }

  private Expression spelledAlone(
      List<ResultColumn.Origin> origins, RowEncoding encoding, int step) {
    return firstOf(
        origins,
        Layout.BYTES,
        step,
        origin ->
            new Expression.Spelled(
                List.of(read(origin, step)), List.of(operand(origin).type()), encoding));
  }
}
