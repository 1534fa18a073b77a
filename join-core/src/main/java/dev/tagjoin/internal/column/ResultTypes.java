package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.TableTarget;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.ScanColumn;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.TimeScales;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gives the columns of a result the types that its sink wants. */
final class ResultTypes {
  private final List<InputTable> tables;
  private final FileFormat format;
  private final @Nullable TimeUnit unit;
  private final Typing typing;
  private final Map<ResultColumn.Origin, Type> known = new HashMap<>();

  ResultTypes(List<InputTable> tables, TableTarget target, FileFormat format) {
    this.tables = tables;
    this.format = format;
    unit = target.options().timeUnit();
    typing = target.typing(format);
  }

  List<ResultColumn> apply(List<ResultColumn> columns) throws IOException {
    List<ResultColumn> typed = new ArrayList<>();
    for (ResultColumn column : columns) {
      typed.add(column.own().input() < 0 ? column : column.as(typeOf(column)));
    }
    return typed;
  }

  private Type typeOf(ResultColumn column) throws IOException {
    Type type = column.column().type();
    // A partition's type may not hold another input's values, so a merged column keeps its own.
    if (typing != Typing.NONE && column.origins().equals(List.of(column.own()))) {
      if (!known.containsKey(column.own())) {
        known.put(column.own(), tables.get(column.own().input()).resultType(column.own().index()));
      }
      type = requireNonNull(known.get(column.own()));
    }
    // The writer quotes one text column in a row of nulls, but no string. So as strings, a row of
    // separators alone that was read as a row leaves as it came.
    if (typing == Typing.NONE
        && type.equals(Type.TEXT)
        && tables.get(column.own().input()).options().text().has(Setting.KEEP_EMPTY_ROWS)) {
      return Type.STRING;
    }
    if (unit != null) {
      return TimeScales.withUnit(type, unit, timestamp -> true);
    }
    boolean staysWide = typing != Typing.DECLARED || isStoredSo(column.own());
    return staysWide
        ? type
        : TimeScales.withUnit(
            type, TimeUnit.MICROSECONDS, timestamp -> timestamp.size() > Long.SIZE);
  }

  private boolean isStoredSo(ResultColumn.Origin origin) {
    InputTable table = tables.get(origin.input());
    ScanColumn column = table.scanner().columns().get(origin.index());
    return table.format() == format && column.raw().equals(column.operand());
  }
}
