package dev.tagjoin.internal.connector.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.lake.LakeErrors;
import dev.tagjoin.internal.connector.scan.TableName;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.ValidationException;

/** A table of a catalog, which is open only while it is asked. */
record CatalogPlace(TableName table, RunContext run) implements TablePlace {
  /** JDBC keeps tables under their catalog's name, which is no property of Iceberg's. */
  private static final String NAME = "name";

  private static final Pattern ON_DISKS = Pattern.compile("file:|hdfs:|viewfs:|/");

  @Override
  public Optional<TableMetadata> pinned() throws IOException {
    return pin(table, run, () -> with(this::load));
  }

  private Optional<TableMetadata> load(Catalog catalog) {
    try {
      return Optional.of(
          ((HasTableOperations) catalog.loadTable(identifier())).operations().current());
    } catch (NoSuchTableException | NoSuchNamespaceException none) {
      return Optional.empty();
    }
  }

  @Override
  public String hintIfAbsent() {
    return "jdbc".equalsIgnoreCase(table.properties().get("type"))
            && !table.properties().containsKey(NAME)
        ? "\nA JDBC catalog keeps its tables under its name. Give that as the property name."
        : "";
  }

  @Override
  public TableMetadata draft(Schema schema, PartitionSpec spec, Map<String, String> properties)
      throws IOException {
    return with(
        catalog ->
            staged(
                    catalog
                        .buildTable(identifier(), schema)
                        .withPartitionSpec(spec)
                        .withProperties(properties))
                .currentMetadata());
  }

  private static BaseTransaction staged(Catalog.TableBuilder table) {
    return (BaseTransaction) table.createTransaction();
  }

  @Override
  public void change(
      TableMetadata seen, CommitWatch watch, Consumer<org.apache.iceberg.Table> commit)
      throws IOException {
    new CatalogPlace(table, RunContext.alone(DurableFileIO.withRightsOf(seen, run.conf())))
        .with(
            catalog -> {
              BaseTable now = (BaseTable) catalog.loadTable(identifier());
              commit.accept(
                  new BaseTable(
                      watch.over(now.operations(), () -> load(catalog)),
                      now.name(),
                      now.reporter()));
              return true;
            });
  }

  @Override
  public void create(
      TableMetadata draft, CommitWatch watch, Consumer<org.apache.iceberg.Table> commit)
      throws IOException {
    with(
        catalog -> {
          BaseTransaction staged =
              staged(
                  catalog
                      .buildTable(identifier(), draft.schema())
                      .withPartitionSpec(draft.spec())
                      .withLocation(draft.location())
                      .withProperty(
                          TableProperties.FORMAT_VERSION, Integer.toString(draft.formatVersion())));
          Transaction creation =
              Transactions.createTableTransaction(
                  staged.tableName(),
                  watch.over(staged.underlyingOps(), () -> load(catalog)),
                  staged.currentMetadata());
          commit.accept(creation.table());
          creation.commitTransaction();
          return true;
        });
  }

  private TableIdentifier identifier() {
    return TableIdentifier.parse(table.table());
  }

  private <T> T with(Function<Catalog, T> action) throws IOException {
    Secrets secrets = new Secrets(table.properties());
    Catalog catalog = open(secrets);
    try {
      return action.apply(catalog);
    } catch (JoinException | NotCommitted e) {
      throw e;
    } catch (CommitStateUnknownException e) {
      throw secrets.hideIn(requireNonNullElse(e.getCause(), e), "");
    } catch (NoSuchNamespaceException e) {
      throw new InvalidJoinException(
          "The catalog has no namespace for " + this + ". Create that first.");
    } catch (CommitFailedException | ValidationException | AlreadyExistsException e) {
      throw new CommitFailedException("%s", LakeErrors.reason(e, secrets::hideIn));
    } catch (RuntimeException e) {
      throw secrets.hideIn(e, "The catalog of " + this + " failed: ");
    } finally {
      if (catalog instanceof Closeable connections) {
        connections.close();
      }
    }
  }

  private boolean isHadoops(String fileIo) {
    // Iceberg's ResolvingFileIO uses HadoopFileIO, except on stores such as S3 that have a client
    // of their own.
    return fileIo.endsWith(".HadoopFileIO")
        || (fileIo.endsWith(".ResolvingFileIO")
            && ON_DISKS.matcher(table.properties().getOrDefault("warehouse", "")).lookingAt());
  }

  private Catalog open(Secrets secrets) {
    Map<String, String> properties = new HashMap<>(table.properties());
    if (!properties.containsKey(CatalogUtil.ICEBERG_CATALOG_TYPE)
        && !properties.containsKey(CatalogProperties.CATALOG_IMPL)) {
      throw Arguments.invalid(
          "The table %s needs the properties of its catalog: give %s a type of hadoop,"
              + " jdbc, rest or hive, and its uri or warehouse.",
          this, Setting.CATALOG);
    }
    // Any other way to write files is the client of an object store, whose puts are durable.
    properties.compute(
        CatalogProperties.FILE_IO_IMPL,
        (unused, own) -> own == null || isHadoops(own) ? DurableFileIO.class.getName() : own);
    String name = requireNonNullElse(properties.remove(NAME), "default");
    try {
      // A copy, since Hive's catalog stores its properties there and the job's is shipped.
      return CatalogUtil.buildIcebergCatalog(name, properties, new Configuration(run.conf()));
    } catch (IllegalArgumentException
        | NullPointerException
        | UnsupportedOperationException
        | NoClassDefFoundError e) {
      boolean lacksClass =
          Throwables.getCausalChain(e).stream()
              .anyMatch(
                  cause ->
                      cause instanceof NoSuchMethodException
                          || cause instanceof NoClassDefFoundError);
      throw Arguments.invalid(
          "Cannot open the catalog of %s: %s%s",
          this,
          LakeErrors.reason(e, secrets::hideIn),
          lacksClass
              ? "\nPut its client on the class path, as with HADOOP_CLASSPATH. Hive's is iceberg-hive-metastore with Hive's own."
              : "");
    } catch (RuntimeException e) {
      throw secrets.hideIn(e, "Cannot open the catalog of " + this + ": ");
    }
  }

  @Override
  public String toString() {
    return Display.plain(table.toString());
  }
}
