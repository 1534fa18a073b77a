package dev.tagjoin.internal.data.join;

import dev.tagjoin.internal.base.rows.ResultFormat;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.data.table.Times;
import dev.tagjoin.internal.data.text.CellStyle;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.InvalidJoinException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fits the tables' readers and the result's writer to each other. */
public final class TableResult {
  private final List<TableLayout> tables;
  private final RowTemplate template;
  private final byte[] header;

  public TableResult(List<TableLayout> tables, JoinType type, ResultOptions options) {
    this.tables = tables;
    TableLayout left = tables.get(0);
    CellStyle style =
        new CellStyle(
            options.delimiter() == null ? delimiterOf(tables) : options.delimiter(),
            options.spreadsheet());
    boolean leftOnly = MatchRule.Yield.of(type) != MatchRule.Yield.COMBINATIONS;
    if (leftOnly && options.indicator()) {
      throw new InvalidJoinException(
          Setting.INDICATOR
              + " says nothing in a semi or anti join, whose rows are all left rows. Use "
              + Setting.TYPE.to("left")
              + ".");
    }
    List<ResultColumns.Column> columns =
        new ResultColumns(leftOnly ? List.of(left) : tables, options.keepKeys())
            .select(options.select(), options.indicator());
    boolean carriesKeys = !MatchRule.isRequired(type, 0) && !options.keepKeys();
    template = RowTemplate.of(columns, tables, style, carriesKeys, options.wholeRows());
    header =
        style.header(
            left.options().header()
                ? columns.stream().map(ResultColumns.Column::name).toList()
                : List.of());
  }

  // An empty left input has no delimiter of its own.
  private static byte delimiterOf(List<TableLayout> tables) {
    return tables.stream()
        .filter(table -> table.options().delimiter() != null || !table.listing().files().isEmpty())
        .findFirst()
        .orElse(tables.get(0))
        .delimiter();
  }

  /** One format for each table. {@code asOf} has each table's time column, or is empty. */
  public List<RowFormat> formats(KeyRule keys, List<String> asOf) {
    List<Integer> timeColumns = new ArrayList<>();
    for (int i = 0; i < asOf.size(); i++) {
      timeColumns.add(
          tables.get(i).listing().files().isEmpty() ? 0 : tables.get(i).find(asOf.get(i)));
    }
    boolean times = !asOf.isEmpty() && TimeColumn.holdsTimes(tables, timeColumns, keys);
    List<RowFormat> formats = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      String dateFormat = tables.get(i).options().dateFormat();
      if (dateFormat != null && !times && !keys.types().contains(KeyType.DATE)) {
        throw new InvalidJoinException(
            Setting.DATE_FORMAT
                + " has no column to apply to. Add "
                + Setting.KEY_TYPES.to("date")
                + ".");
      }
      if (dateFormat != null) {
        Times.requireValid(dateFormat);
      }
      TimeColumn time = asOf.isEmpty() ? null : new TimeColumn(timeColumns.get(i), times);
      formats.add(new TableFormat(tables.get(i), keys, time, template.pieces().get(i)));
    }
    return formats;
  }

  public byte[] header() {
    return header;
  }

  /** The output whose every part starts with {@code partHeader}. */
  public ResultFormat output(byte[] partHeader, @Nullable String codec) {
    return new TableOutput(
        template, tables.stream().map(TableLayout::name).toList(), partHeader, codec);
  }
}
