package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.KeyFilter;
import dev.tagjoin.internal.connector.scan.TableContents;
import dev.tagjoin.internal.connector.scan.TableInspector;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.type.Operand;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that its connector has found, and whose parts may not have been opened yet. */
public final class FoundTable {
  private final TableQuery query;
  private final RunContext run;
  private final ConnectorTable table;
  private @Nullable InputTable opened;

  public FoundTable(TableQuery query, RunContext run) throws IOException {
    this.query = query;
    this.run = run;
    try {
      table = Connectors.find(query, run);
    } catch (BadRow bad) {
      throw bad.toError(query.name(), "", run.conf());
    }
  }

  /** See {@link ConnectorTable#size}. */
  public long size() throws IOException {
    return table.size();
  }

  /** See {@link ConnectorTable#partitionColumn}. */
  public @Nullable Operand partitionColumn(String name) {
    return table.partitionColumn(name);
  }

  /** Returns the table as far as its first part shows it, which tells its partition columns. */
  public InputTable openFirstFile() throws IOException {
    return opened != null ? opened : inspect(table::openFirstPart);
  }

  public InputTable open() throws IOException {
    return open(List.of());
  }

  /** Opens the parts whose partitions could have these keys. A later call gets the same table. */
  public InputTable open(List<KeyFilter> partitionKeys) throws IOException {
    if (opened == null) {
      opened = inspect(() -> table.open(partitionKeys));
    }
    return opened;
  }

  private InputTable inspect(RunContext.Loader<TableContents> loader) throws IOException {
    try {
      TableContents contents = loader.load();
      TableOptions options =
          contents.snapshot() == null
              ? query.options()
              : query.options().pinned(contents.snapshot());
      return new TableInspector(
              new TableQuery(query.name(), options, query.required(), query.shared()), contents)
          .inspect(run);
    } catch (BadRow bad) {
      throw bad.toError(query.name(), "", run.conf());
    }
  }
}
