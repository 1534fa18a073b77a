package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.tagjoin.internal.connector.FoundTable;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.KeyFilter;
import dev.tagjoin.internal.connector.scan.KeyValues;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Opens the table of a scan that has key limits. It reads the small tables' keys first, and leaves
 * out the partitions, files and row groups that have none of them.
 */
final class KeySkipping {
  private final LogicalPlan plan;
  private final Node.Scan scan;
  private final List<FoundTable> tables;
  private final int side;
  private final FoundTable large;

  KeySkipping(LogicalPlan plan, Node.Scan scan, List<FoundTable> tables) {
    this.plan = plan;
    this.scan = scan;
    this.tables = tables;

    side = plan.scans().indexOf(scan);
    large = tables.get(side);
  }

  InputTable open() throws IOException {
    Map<Boolean, List<Node.KeyLimit>> byPartition =
        scan.keyLimits().stream()
            .collect(
                Collectors.partitioningBy(each -> large.partitionColumn(each.column()) != null));
    List<Node.KeyLimit> ofPartitions = requireNonNull(byPartition.get(true));
    List<Node.KeyLimit> others = requireNonNull(byPartition.get(false));
    InputTable table =
        large.open(ofPartitions.isEmpty() ? List.of() : partitionFilters(ofPartitions));
    List<Map.Entry<Integer, KeyFilter>> stored =
        others.isEmpty() || !table.hasStatistics() ? List.of() : filters(others, table);
    return stored.isEmpty() ? table : table.skipping(stored);
  }

  // A partition column is the same whichever files are opened, so one file shows how the join reads
  // it.
  private List<KeyFilter> partitionFilters(List<Node.KeyLimit> limits) throws IOException {
    try {
      InputTable first = large.openFirstFile();
      return filters(limits, first).stream()
          .filter(filter -> first.partitionColumns().contains(filter.getKey()))
          .map(Map.Entry::getValue)
          .toList();
    } catch (InvalidJoinException leftToTheWholeTable) {
      return List.of();
    }
  }

  /**
   * Returns the filters of the large table's columns, which read all keys by the rules of the
   * join's own steps.
   */
  private List<Map.Entry<Integer, KeyFilter>> filters(List<Node.KeyLimit> limits, InputTable table)
      throws IOException {
    List<InputTable> inputs = new ArrayList<>();
    for (FoundTable each : tables) {
      inputs.add(each == large ? table : each.open());
    }
    // A later step may read the user's records, and have no columns to bind.
    List<String> named = limits.stream().map(Node.KeyLimit::scan).toList();
    int count = plan.steps().size();
    while (plan.steps().get(count - 1).scans().stream()
        .map(Node.Scan::name)
        .noneMatch(named::contains)) {
      count--;
    }
    List<TableStep> steps =
        TableStep.first(count, plan, new ResultColumns(inputs), new CommonTypes(inputs));
    List<Map.Entry<Integer, KeyFilter>> filters = new ArrayList<>();
    for (Node.KeyLimit limit : limits) {
      int small = Iterables.indexOf(plan.scans(), each -> each.name().equals(limit.scan()));
      TableStep step = steps.get(Iterables.indexOf(steps, each -> each.inputs.contains(small)));
      int smallSide = step.inputs.indexOf(small);
      List<ResultColumn.Origin> origins = step.key(side).get(limit.part()).origins();
      // In a later step, the key may be another input's column, or one that is merged with it.
      if (origins.size() > 1 || origins.get(0).input() != side) {
        continue;
      }
      ResultColumn.Origin own = step.key(smallSide).get(limit.part()).own();
      KeyValues values =
          KeyValues.read(
              inputs.get(small),
              own.index(),
              step.matching.rule(smallSide, limit.part(), own),
              step.node.has(Setting.NULLS_MATCH));
      if (values != null) {
        filters.add(
            Maps.immutableEntry(
                origins.get(0).index(),
                new KeyFilter(step.matching.rule(side, limit.part(), origins.get(0)), values)));
      }
    }
    return filters;
  }
}
