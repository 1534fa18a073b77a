package dev.tagjoin.internal.column;

import static dev.tagjoin.internal.operator.fold.RowLayout.CHANGES;
import static dev.tagjoin.internal.operator.fold.RowLayout.TABLE;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.fold.ChangeRules;
import dev.tagjoin.internal.operator.fold.FoldOperator;
import dev.tagjoin.internal.operator.fold.FoldOrder;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a {@link FoldOperator}. */
final class FoldBinding extends ChangeBinding {
  private final FoldOrder order;
  private final ChangeRules rules;

  FoldBinding(LogicalPlan plan, TableStep step, CommonTypes commonTypes, Expressions expressions)
      throws IOException {
    super(plan, step, commonTypes, expressions);
    List<Expression> parts = new ArrayList<>();
    List<FoldOrder.RowOrder> ofRows = new ArrayList<>();
    for (int column : orderColumns()) {
      List<ResultColumn.Origin> origins =
          new ArrayList<>(List.of(new ResultColumn.Origin(CHANGES, column)));
      pairs.inTable(column).ifPresent(own -> origins.add(new ResultColumn.Origin(TABLE, own)));
      List<ValueRule> own = orderRules(origins);
      parts.add(orderPart(column, own.get(0)));
      if (origins.size() > 1) {
        ofRows.add(new FoldOrder.RowOrder(vectors.inTable(origins.get(1).index()), own.get(1)));
      }
    }
    Arguments.require(
        ofRows.isEmpty() || ofRows.size() == parts.size(),
        "The table has only some of the columns of %s, so it cannot tell which changes are"
            + " older than its rows. It needs all or none.",
        Setting.ORDER_BY);
    parts.addAll(ownOrder());
    // One part needs no frame, unless it is compared with a row's.
    Expression all = parts.size() == 1 && ofRows.isEmpty() ? parts.get(0) : new OrderOf(parts);
    order =
        new FoldOrder(
            parts.isEmpty() ? null : vectors.computed(CHANGES, all, Layout.BYTES),
            ofRows,
            vectors.computed(CHANGES, new Expression.Nulls(Layout.BYTES), Layout.BYTES),
            tieAdvice());
    rules = bindRules();
  }

  @Override
  @Nullable Carried ownValues(TableVectors.Holder holder) {
    return null;
  }

  @Override
  public Operator operator(TableStep step, Conditions conditions, TableOutput rows) {
    return new FoldOperator(rules, order, layout(rows));
  }
}
