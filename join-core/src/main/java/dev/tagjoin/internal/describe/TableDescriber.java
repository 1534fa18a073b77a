package dev.tagjoin.internal.describe;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableSnapshot;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeInference;
import dev.tagjoin.internal.type.TypeNames;
import dev.tagjoin.result.TableDescription;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Describes a table from its listing and a sample. */
public final class TableDescriber {
  private static final int SHOWN_ROWS = 5;
  private static final int SAMPLED_CELLS = 200_000;

  private TableDescriber() {}

  public static TableDescription describe(InputTable table, RunContext run) throws IOException {
    List<Integer> all = IntStream.range(0, table.schema().size()).boxed().toList();
    RowSample sample =
        RowSample.take(
            table, all, Math.max(100, SAMPLED_CELLS / Math.max(1, all.size())), run.conf());
    List<TableDescription.Column> columns = new ArrayList<>();
    for (int index : all) {
      Type type = table.resultType(index);
      TypeInference inference = TypeInference.ofText(table.operand(index));
      sample
          .values(index)
          .filter(
              value ->
                  type.kind() == Type.Kind.TEXT && !table.scanner().nullTokens().contains(value))
          .forEach(value -> inference.add(Slice.of(value)));
      columns.add(
          new Description.Field(
              table.columns().get(index),
              TypeNames.of(type),
              inference.type().isText() ? "" : TypeNames.of(inference.type())));
    }
    TableSnapshot snapshot = table.snapshot();
    List<String> partitionColumns =
        snapshot != null
            ? snapshot.partitioning()
            : table.partitionColumns().stream().map(table.columns()::get).toList();
    long partitions =
        partitionColumns.isEmpty()
            ? 0
            : table.listing().parts().stream()
                .map(part -> part.stored().partition())
                .distinct()
                .count();
    return new Description(
        table.format(),
        table.listing().size(),
        table.format() == null ? 0 : table.listing().parts().size(),
        partitionColumns,
        partitions,
        columns,
        sample.rows().stream().limit(SHOWN_ROWS).toList(),
        table.notes(),
        snapshot);
  }
}
