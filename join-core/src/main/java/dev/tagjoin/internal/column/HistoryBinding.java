package dev.tagjoin.internal.column;

import static dev.tagjoin.internal.operator.fold.RowLayout.CHANGES;
import static dev.tagjoin.internal.operator.fold.RowLayout.TABLE;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.feed.Feeds;
import dev.tagjoin.internal.connector.scan.FeedMarks;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.Proof;
import dev.tagjoin.internal.operator.fold.ChangeRules;
import dev.tagjoin.internal.operator.history.DisjointVersions;
import dev.tagjoin.internal.operator.history.HistoryOperator;
import dev.tagjoin.internal.operator.history.VersionCheck;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds a {@link HistoryOperator}: gives each change a time that the table's bounds can hold. */
final class HistoryBinding extends ChangeBinding {
  private final int start;
  private final int end;
  private final @Nullable String at;

  /** Is the changes' column that has their time. It is -1 for a whole table, or without changes. */
  private final int time;

  private final CommonType axis;
  private final Expression orderOfVersions;
  private final Expression orderOfChanges;
  private final ChangeRules rules;
  private final List<HistoryOperator.BoundColumn> bounds = new ArrayList<>();
  private final List<Integer> tracked = new ArrayList<>();

  HistoryBinding(LogicalPlan plan, TableStep step, CommonTypes commonTypes, Expressions expressions)
      throws IOException {
    super(plan, step, commonTypes, expressions);
    start = pairs.bounds().get(0);
    end = pairs.bounds().get(1);
    at = settings.get(Setting.AT, String.class);
    time = timeColumn();
    axis = axis(step);
    orderOfVersions = new OrderOf(List.of(boundOrder(start), boundOrder(end)));
    orderOfChanges = new OrderOf(orderParts());
    rules = bindRules();
    List<Integer> trackedColumns = trackedColumns();
    List<TableVectors.Holder> holders = vectors.holders();
    for (int index = 0; index < holders.size(); index++) {
      TableVectors.Holder holder = holders.get(index);
      if (pairs.bounds().contains(holder.column())) {
        bounds.add(boundColumn(index, holder));
      } else if (trackedColumns.contains(holder.column())) {
        tracked.add(index);
      }
    }
  }

  private int timeColumn() throws IOException {
    FeedMarks feed = changes.feed();
    if (feed == null || !orderColumns().isEmpty()) {
      return orderColumns().isEmpty() ? -1 : orderColumns().get(0);
    }
    Arguments.require(
        feed.time() >= 0 || changes.isEmpty(),
        "The feed does not tell when each change was made. Name the column of its time with %s.",
        Setting.ORDER_BY);
    boolean countsMillis =
        table.operand(start).isUntyped()
            ? table.firstValues(start).stream().anyMatch(JsonParts::isNumber)
            : table.schema().type(start).isNumber();
    return countsMillis && feed.time() >= 0 ? changes.find(Feeds.MILLIS) : feed.time();
  }

  /** Returns how the times of the changes and the bounds of the versions meet. */
  private CommonType axis(TableStep step) throws IOException {
    List<ResultColumn.Origin> origins = new ArrayList<>();
    if (time >= 0) {
      origins.add(new ResultColumn.Origin(CHANGES, time));
    }
    pairs.bounds().forEach(bound -> origins.add(new ResultColumn.Origin(TABLE, bound)));
    boolean isNewAndCounted =
        at != null
            && JsonParts.isNumber(at)
            && table.operand(start).isUntyped()
            && table.firstValues(start).isEmpty();
    return isNewAndCounted
        ? CommonType.in(Form.NUMBER, origins.stream().map(commonTypes::operand).toList())
        : commonTypes.ofAxis(origins, step.matching.readsTimes());
  }

  private Expression boundOrder(int column) {
    ValueRule rule = new ValueRule(table.operand(column), axis);
    return vectors.named(
        TABLE, column, new Expression.Matched(vectors.read(TABLE, column), rule), false);
  }

  // A feed's own order comes first, since its clock is too coarse to tell it, and may step back.
  private List<Expression> orderParts() throws IOException {
    Expression ofTime =
        time < 0
            ? ordinalOf(requireNonNullElse(at, ""))
            : orderPart(time, new ValueRule(changes.operand(time), axis));
    List<Expression> parts = new ArrayList<>();
    if (changes.feed() == null && time >= 0) {
      parts.add(ofTime);
    }
    List<Expression> further = new ArrayList<>();
    for (int column : Iterables.skip(orderColumns(), 1)) {
      further.add(
          orderPart(column, orderRules(List.of(new ResultColumn.Origin(CHANGES, column))).get(0)));
    }
    parts.addAll(changes.feed() == null ? further : ownOrder());
    parts.addAll(changes.feed() == null ? ownOrder() : further);
    // A lone time is the last part already.
    if (!parts.equals(List.of(ofTime))) {
      parts.add(ofTime);
    }
    return parts;
  }

  /** Returns how a time is read that the user typed. It is stored as text if the bounds are. */
  private Operand spelling() {
    Operand bound = table.operand(start);
    return bound
        .literal()
        .withType(Type.TEXT)
        .withDateFormat(bound.isUntyped() ? bound.dateFormat() : null)
        .withLocale(bound.dateFormat() == null ? null : bound.locale());
  }

  private Expression ordinalOf(String text) {
    return new Expression.Matched(new Literal(text), new ValueRule(spelling(), axis));
  }

  @Override
  @Nullable Carried ownValues(TableVectors.Holder holder) throws IOException {
    if (!pairs.bounds().contains(holder.column())) {
      return null;
    }
    return time >= 0
        ? vectors.from(holder, CHANGES, time)
        : vectors.computed(
            CHANGES,
            vectors.literal(holder, requireNonNullElse(at, ""), spelling()),
            vectors.layoutOf(holder));
  }

  private HistoryOperator.BoundColumn boundColumn(int index, TableVectors.Holder holder)
      throws IOException {
    boolean isEnd = holder.column() == end;
    return new HistoryOperator.BoundColumn(
        index,
        isEnd ? vectors.from(holder, TABLE, start) : null,
        isEnd ? cellOf(Setting.OPEN_END, holder) : null,
        cellOf(Setting.AT, holder));
  }

  private byte @Nullable [] cellOf(Setting setting, TableVectors.Holder holder) throws IOException {
    String text = settings.get(setting, String.class);
    return text == null
        ? null
        : Literal.valueOf(vectors.literal(holder, text, spelling()), setting);
  }

  private byte @Nullable [] orderOf(Setting setting) {
    String text = settings.get(setting, String.class);
    return text == null ? null : Literal.valueOf(new OrderOf(List.of(ordinalOf(text))), setting);
  }

  private List<Integer> trackedColumns() {
    List<String> names = settings.list(Setting.TRACK, String.class);
    for (String name : names) {
      Arguments.require(
          pairs.values().contains(table.find(name)),
          "%s takes whole columns other than the key and the bounds, and %q is none.",
          Setting.TRACK,
          name);
    }
    return names.isEmpty() ? pairs.values() : names.stream().map(table::find).toList();
  }

  @Override
  public Expression order(int side) {
    return side == TABLE ? orderOfVersions : orderOfChanges;
  }

  @Override
  public VersionCheck check() {
    return new VersionCheck(
        pairs.bounds().stream().map(table.columns()::get).toList(), orderOf(Setting.OPEN_END));
  }

  @Override
  public @Nullable Proof proof() {
    Type type = table.schema().type(start);
    Optional<HistoryOperator.BoundColumn> plainEnd =
        bounds.stream()
            .filter(
                bound ->
                    vectors
                        .holders()
                        .get(bound.column())
                        .equals(new TableVectors.Holder(end, TableVectors.Kind.VALUE)))
            .findFirst();
    boolean ordersAsStored =
        type.layout() == Layout.WHOLE
            && type.equals(table.schema().type(end))
            && pairs.bounds().stream()
                .allMatch(bound -> new ValueRule(table.operand(bound), axis).keepsOrder());
    if (!ordersAsStored || plainEnd.isEmpty()) {
      return null;
    }
    byte[] openEnd = plainEnd.get().openEnd();
    return new DisjointVersions(
        pairs.bounds(), openEnd == null ? null : Cells.whole(Slice.of(openEnd)));
  }

  @Override
  public Operator operator(TableStep step, Conditions conditions, TableOutput rows) {
    byte[] openEnd = orderOf(Setting.OPEN_END);
    byte[] whole = orderOf(Setting.AT);
    Arguments.require(
        openEnd == null || whole == null || Arrays.compareUnsigned(whole, openEnd) < 0,
        "%s must come before %s.",
        Setting.AT,
        Setting.OPEN_END);
    return new HistoryOperator(
        rules,
        layout(rows),
        tracked,
        bounds,
        check(),
        step.node.inputs().get(TABLE).first(Node.CheckedApart.class).isPresent(),
        settings.has(Setting.KEEP_MISSING) ? null : whole,
        tieAdvice());
  }
}
