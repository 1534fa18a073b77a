package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.type.Type;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Rules out row groups by those of their statistics that can be trusted. */
record GroupFilter(Footer footer, Scan scan) {
  /**
   * The writers that are known to order the bytes of decimals as signed numbers. Arrow did not
   * while it called itself {@code parquet-cpp}, before version 4, and Polars does not.
   */
  private static final Pattern ORDERS_DECIMALS =
      Pattern.compile("(parquet-mr(-tagjoin)?|parquet-cpp-arrow|tagjoin) version .*");

  boolean mayHold(RowGroup group) {
    for (int column : scan.columns()) {
      Field field = footer.fields.get(column);
      Statistics stats = group.chunks().get(field.firstLeaf()).statistics;
      if (stats != null && field.isLeaf() && isTrusted(field, stats) && !mayHold(column, stats)) {
        return false;
      }
    }
    return true;
  }

  private boolean mayHold(int column, Statistics stats) {
    Field field = footer.fields.get(column);
    // The older fields were ordered as signed, whatever the type, and for bytes were often wrong.
    boolean older = !stats.isSetMin_value() && PlainForm.of(field) == PlainForm.SIGNED;
    LongUnaryOperator rebase = footer.calendar.rebase(field);
    Slice least = cell(field, rebase, older ? stats.getMin() : stats.getMin_value());
    Slice greatest = cell(field, rebase, older ? stats.getMax() : stats.getMax_value());
    return least == null
        || greatest == null
        || new Extremes(field).compare(least, greatest) > 0
        || mayBeReordered(field, least)
        || scan.ranges().mayHold(column, least, greatest);
  }

  // Old times can swap places when they change calendar, as around a Julian leap day.
  private boolean mayBeReordered(Field field, Slice least) {
    return field.type().kind() == Type.Kind.TIMESTAMP
        && footer.calendar.rebase(field) != null
        && Cells.whole(least) < 0;
  }

  private boolean isTrusted(Field field, Statistics stats) {
    List<ColumnOrder> orders = footer.content.column_orders;
    PlainForm form = PlainForm.of(field);
    // Without a stated order, only signed numbers have an evident one.
    if ((orders == null || orders.size() <= field.firstLeaf())
        ? form != PlainForm.SIGNED
        : !orders.get(field.firstLeaf()).isSetTYPE_ORDER()) {
      return false;
    }
    return switch (field.type().kind()) {
      // Bounds leave out NaN.
      case HALF, FLOAT, DOUBLE -> stats.isSetNan_count() && stats.nan_count == 0;
      case NULL, INTERVAL, BOOLEAN -> false;
      case DECIMAL ->
          form == PlainForm.SIGNED
              || ORDERS_DECIMALS.matcher(String.valueOf(footer.content.created_by)).matches();
      default -> form != PlainForm.INT96;
    };
  }

  /** The cell of a bound as statistics store it. */
  static @Nullable Slice cell(
      Field field, @Nullable LongUnaryOperator rebase, byte @Nullable [] bound) {
    int width = PlainForm.width(field.element());
    if (bound == null || (width != PlainForm.COUNTED && width != bound.length)) {
      return null;
    }
    ByteBuilder value = new ByteBuilder();
    if (width == PlainForm.COUNTED) {
      value.writeInt(bound.length);
    }
    value.write(bound);
    value.reserve(PageReader.SLACK);
    ValueDecoder decoder =
        ValueDecoder.of(field.element(), Encoding.PLAIN, value.viewIn(new Slice()));
    return new ValueConverter(field, rebase).read(decoder, 1).cell(0, new Slice());
  }
}
