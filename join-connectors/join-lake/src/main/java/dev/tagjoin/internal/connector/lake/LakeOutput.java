package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.ResultShape;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.step.Capability;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.SchemaPairing;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The checks and the messages that every lake table has as an output.
 *
 * @param title what messages call the kind of table
 * @param name the table as the user named it, fit to be shown
 */
public record LakeOutput(String title, String name) {
  /** Refuses a sink that asks for other files than Parquet. */
  public void requireParquet(SinkOptions sink) {
    if (sink.delimiter() != null
        || sink.spreadsheet()
        || (sink.format() != null && sink.format() != FileFormat.PARQUET)) {
      throw Arguments.invalid(
          "The files of the %s table %s are written as Parquet. Leave its format to it, or name"
              + " another output.",
          title, name);
    }
  }

  /**
   * Gives each column the type that the table has for it, so that text is read as its input says.
   */
  public static ResultShape typedAs(TableSchema table, ResultShape result) {
    return result.with(result.schema().columns().stream().map(own -> typedAs(table, own)).toList());
  }

  private static Column typedAs(TableSchema table, Column own) {
    List<Integer> named = ColumnNames.named(table.names(), own.name());
    Type stored = named.size() == 1 ? table.type(named.get(0)) : own.type();
    return stored.isText() || stored.isNested() || !Casts.isPossible(own.type(), stored)
        ? own
        : new Column(own.name(), stored, own.nullable());
  }

  /** Returns the ways in which a lake table can be written. */
  public static Set<Capability> capabilities(boolean exists, boolean hasPartitions) {
    Set<Capability> all =
        EnumSet.of(
            Capability.APPEND,
            Capability.REPLACE,
            Capability.REPLACE_RANGE,
            exists ? Capability.DELETE_ROWS : Capability.CREATE);
    if (hasPartitions) {
      all.add(Capability.REPLACE_PARTITIONS);
    }
    return all;
  }

  /** Refuses other columns than the table's, whose types {@code declared} spells as it does. */
  public void requireFit(TableSchema table, TableSchema result, IntFunction<String> declared) {
    List<Integer> sources = SchemaPairing.ofOutput(table.names(), result.names(), this::misfit);
    for (int index = 0; index < table.size(); index++) {
      Type stored = table.type(index);
      Type own = result.type(sources.get(index));
      String column = table.names().get(index);
      if (stored.hasPart(part -> part.kind() == Type.Kind.NULL)) {
        throw unwritable(column, declared.apply(index));
      }
      if (!Casts.isPossible(own, stored)) {
        throw misfit(
            SchemaPairing.otherType(column, declared.apply(index), "the result", own)
                + SchemaPairing.otherTypeRemedy(stored, own));
      }
    }
  }

  /** Returns the error for a column of a type that tagjoin lacks. */
  public InvalidJoinException unwritable(String column, String declared) {
    return misfit(
        Message.of(
            "has the column %q as %t, which tagjoin cannot write. Change it with another engine",
            column, declared));
  }

  /** Returns the error for a sink that asks for other partitions than these of the table. */
  public InvalidJoinException partitionedBy(List<String> own) {
    return misfit(
        (own.isEmpty() ? "has no partitions" : "is partitioned by " + Display.list(own))
            + ". Leave its partitioning to it");
  }

  /** Returns an error from a reason that goes on from "The output". */
  public InvalidJoinException misfit(String reason) {
    return new InvalidJoinException(
        "The output " + name + " " + reason + ", or name another output.");
  }

  /** Returns the error for a run that would create the table. */
  public InvalidJoinException exists() {
    return Arguments.invalid(
        "The %s table %s exists already. Add to it with %s, replace its rows with"
            + " %s or %s, or name another.",
        title, name, Setting.APPEND, Setting.OVERWRITE, Setting.OVERWRITE_PARTITIONS);
  }

  /** Returns the error for a place that has other files than those of unfinished runs. */
  public InvalidJoinException occupied() {
    return Arguments.invalid(
        "The output %s exists and is no %s table, and no option makes it one."
            + " Remove it, or name another output.",
        name, title);
  }

  /** Returns the error for a plain overwrite that would remove these other partitions. */
  public InvalidJoinException wouldRemove(Set<String> others) {
    return wouldRemove(
        Message.of(
            "%s of %s that this run did not write: %s",
            Display.count(others.size(), "partition"),
            name,
            Display.list(others.stream().sorted().toList())));
  }

  /** Returns the error for a plain overwrite that would remove more than the run writes anew. */
  public static InvalidJoinException wouldRemove(String what) {
    return Arguments.invalid(
        "%s would remove %s\nKeep those with %s, or remove them with %s.",
        Setting.OVERWRITE, what, Setting.OVERWRITE_PARTITIONS, Setting.OVERWRITE_ALL);
  }

  /** Returns the error for a commit that another writer's has made impossible. */
  public JoinException conflict(String reason, @Nullable Throwable cause) {
    return new JoinException(
        Message.of(
            "Another writer changed the table %s during the join, so nothing was committed."
                + " Run the join again. %s",
            name, reason),
        cause);
  }

  /** Returns the error for a commit whose outcome is open, and which {@code sign} would prove. */
  public JoinException unknown(Throwable cause, String sign) {
    return new JoinException(
        Message.of(
            "It is not known whether the commit to %s will hold, so its files were kept: %s\n"
                + "Before you run the join again, look whether the table %s.",
            name, LakeErrors.reason(cause), sign),
        cause);
  }
}
