package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tagjoin.internal.connector.FoundTable;
import dev.tagjoin.internal.connector.InputTable;
import dev.tagjoin.internal.connector.KeyFilter;
import dev.tagjoin.internal.connector.KeyValues;
import dev.tagjoin.internal.connector.TableOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Axis;
import dev.tagjoin.internal.plan.JoinDefinition;
import dev.tagjoin.internal.plan.StepDefinition;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Opens the tables of a join. The keys of small ones are read first, and then one table of the
 * first step leaves out the partitions, files and row groups that have none of them.
 */
final class KeySkipping {
  private static final long MAX_SMALL_BYTES = 32 << 20;
  // Below this, and for a table that is not so many times larger, the extra read would cost more
  // than it could save.
  private static final long MIN_LARGE_BYTES = 1 << 20;
  private static final int MIN_RATIO = 8;

  private final JoinDefinition<List<TableOptions>> join;
  private final List<FoundTable> tables;
  private final int side;
  private final FoundTable large;
  private final RunContext run;

  /**
   * A column of the large table whose value must be in a key column of a small one, or else its row
   * gives no result.
   */
  private record Requirement(String column, int step, int small, int part) {}

  private KeySkipping(
      JoinDefinition<List<TableOptions>> join, List<FoundTable> tables, int side, RunContext run) {
    this.join = join;
    this.tables = tables;
    this.side = side;
    this.run = run;
    large = tables.get(side);
  }

  static List<InputTable> open(
      JoinDefinition<List<TableOptions>> join, List<FoundTable> tables, RunContext run)
      throws IOException {
    InputTable[] opened = new InputTable[tables.size()];
    for (int side = 0; side < join.steps().get(0).own().size() && !showsLoneRows(join); side++) {
      KeySkipping skipping = new KeySkipping(join, tables, side, run);
      List<Requirement> requirements = skipping.requirements();
      if (!requirements.isEmpty()) {
        opened[side] = skipping.openLarge(requirements);
        break;
      }
    }
    for (int input = 0; input < opened.length; input++) {
      opened[input] = opened[input] == null ? tables.get(input).open(run) : opened[input];
    }
    return List.of(opened);
  }

  private static boolean showsLoneRows(JoinDefinition<?> join) {
    return join.has(Setting.REJECTS)
        || (join.maxBadRows() != 0 && join.maxBadRows() != Checks.NO_LIMIT)
        || join.has(Setting.UNMATCHED)
        || join.has(Setting.COMPARE);
  }

  private List<Requirement> requirements() throws IOException {
    List<Requirement> found = new ArrayList<>();
    if (large.query().options().settings().has(Setting.UNIQUE)) {
      return found;
    }
    int end = 0;
    for (int index = 0; index < join.steps().size(); index++) {
      StepDefinition<List<TableOptions>> step = join.steps().get(index);
      int first = end;
      end += step.own().size();
      if (side == 0 && (step.has(Setting.UNIQUE) || step.has(Setting.MAX_UNMATCHED))) {
        break;
      }
      List<String> names =
          first == 0
              ? large.query().options().keys()
              : step.settings().list(Setting.THEN, String.class);
      for (int input = first; input < end; input++) {
        boolean isRequired =
            MatchRule.isRequired(step.type(), first == 0 ? input : 1)
                && !(side == 0 && step.type() == JoinType.ANTI);
        if (input != side && isRequired) {
          found.addAll(requirementsOf(index, input, names));
        }
      }
      if (side != 0 || !treatsLeftRowsSingly(step)) {
        break;
      }
    }
    return found;
  }

  // If so, leaving out a left row changes nothing but that row's own results.
  private static boolean treatsLeftRowsSingly(StepDefinition<List<TableOptions>> step) {
    boolean countsPartners =
        !Axis.of(step).isEmpty()
            && step.own().stream().anyMatch(table -> table.settings().has(Setting.UNIQUE));
    return MatchRule.isRequired(step.type(), 0) && !countsPartners;
  }

  private List<Requirement> requirementsOf(int step, int input, List<String> names)
      throws IOException {
    List<Requirement> found = new ArrayList<>();
    FoundTable small = tables.get(input);
    for (int part = 0;
        names.size() == small.query().options().keys().size() && part < names.size();
        part++) {
      if (isWorthIt(names.get(part), small)) {
        found.add(new Requirement(names.get(part), step, input, part));
      }
    }
    return found;
  }

  private boolean isWorthIt(String column, FoundTable small) throws IOException {
    long smallBytes = small.size(run);
    long largeBytes = large.size(run);
    return smallBytes <= MAX_SMALL_BYTES
        && (large.partitionColumn(column) != null
            ? smallBytes <= Math.max(largeBytes, MIN_LARGE_BYTES)
            : largeBytes >= Math.max(MIN_LARGE_BYTES, MIN_RATIO * smallBytes));
  }

  private InputTable openLarge(List<Requirement> requirements) throws IOException {
    Map<Boolean, List<Requirement>> byPartition =
        requirements.stream()
            .collect(Collectors.partitioningBy(each -> large.partitionColumn(each.column) != null));
    List<Requirement> ofPartitions = requireNonNull(byPartition.get(true));
    List<Requirement> others = requireNonNull(byPartition.get(false));
    InputTable table =
        large.open(ofPartitions.isEmpty() ? List.of() : partitionFilters(ofPartitions), run);
    List<Map.Entry<Integer, KeyFilter>> stored =
        others.isEmpty() || !table.hasStatistics() ? List.of() : filters(others, table);
    return stored.isEmpty() ? table : table.skipping(stored);
  }

  // A partition column is the same whichever files are opened, so one file shows how the join reads
  // it.
  private List<KeyFilter> partitionFilters(List<Requirement> requirements) throws IOException {
    try {
      InputTable first = large.openFirstFile(run);
      return filters(requirements, first).stream()
          .filter(filter -> first.partitionColumns().contains(filter.getKey()))
          .map(Map.Entry::getValue)
          .toList();
    } catch (InvalidJoinException leftToTheWholeTable) {
      return List.of();
    }
  }

  /**
   * The filters of the large table's columns, which read all keys by the rules of the join's own
   * steps.
   */
  private List<Map.Entry<Integer, KeyFilter>> filters(
      List<Requirement> requirements, InputTable table) throws IOException {
    List<InputTable> inputs = new ArrayList<>();
    for (FoundTable each : tables) {
      inputs.add(each == large ? table : each.open(run));
    }
    List<TableStep> steps =
        TableStep.all(join, inputs, new ResultColumns(inputs), new CommonTypes(inputs, run.conf()));
    List<Map.Entry<Integer, KeyFilter>> filters = new ArrayList<>();
    for (Requirement requirement : requirements) {
      TableStep step = steps.get(requirement.step);
      int smallSide = step.inputs.indexOf(requirement.small);
      List<ResultColumn.Origin> origins = step.key(side).get(requirement.part).origins();
      // In a later step, the key may be another input's column, or one that is merged with it.
      if (origins.size() > 1 || origins.get(0).input() != side) {
        continue;
      }
      ResultColumn.Origin own = step.key(smallSide).get(requirement.part).own();
      KeyValues values =
          KeyValues.read(
              inputs.get(requirement.small),
              own.index(),
              step.matching.rule(smallSide, requirement.part, own),
              step.definition.has(Setting.NULLS_MATCH),
              run.conf());
      if (values != null) {
        filters.add(
            Maps.immutableEntry(
                origins.get(0).index(),
                new KeyFilter(step.matching.rule(side, requirement.part, origins.get(0)), values)));
      }
    }
    return filters;
  }
}
