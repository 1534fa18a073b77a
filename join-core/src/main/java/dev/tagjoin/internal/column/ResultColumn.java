package dev.tagjoin.internal.column;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.write.TimePartition;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Period;
import dev.tagjoin.internal.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A column of a result, or of the result so far.
 *
 * @param own the input column that it is named after
 * @param origins where its value comes from: the first of these whose input is present
 */
record ResultColumn(Column column, Origin own, List<Origin> origins) {
  /** Stands for the input of the column that names a row's inputs. */
  static final int INDICATOR = -1;

  /** Stands for the input of the column that names the columns that differ. */
  static final int CHANGES = -2;

  /** Stands for the input of a column that only the output has, and that is null in every row. */
  static final int NULLS = -3;

  /** Stands for the input of a column of its origins' periods. The index tells which kind. */
  static final int PERIODS = -4;

  /** Stands for the input of the columns that a match adds. The index tells which. */
  static final int OUTCOME = -5;

  static final List<Period> KINDS_OF_PERIODS = List.of(Period.values());

  /** A column of an input. */
  record Origin(int input, int index) {}

  static ResultColumn of(Column column, int input, int index) {
    return new ResultColumn(column, new Origin(input, index), List.of(new Origin(input, index)));
  }

  /** Returns the column that holds the periods of this one's times. */
  ResultColumn periods(TimePartition partition) {
    Arguments.require(
        own.input() >= 0,
        "%s takes columns of the inputs, and %q is none.",
        Setting.PARTITION_BY,
        name());
    return new ResultColumn(
        partition.column(),
        new Origin(PERIODS, KINDS_OF_PERIODS.indexOf(partition.period())),
        origins);
  }

  String name() {
    return column.name();
  }

  ResultColumn named(String name) {
    return as(new Column(name, column.type(), column.nullable()));
  }

  ResultColumn as(Type type) {
    return as(column.withType(type));
  }

  /** Returns these values under another column's name, cast to its type. */
  ResultColumn as(Column other) {
    return new ResultColumn(other, own, origins);
  }

  ResultColumn orNull() {
    return as(column.orNull());
  }

  /**
   * Returns this column where it has a value, and else the other; or with {@code otherFirst} the
   * other way round.
   */
  ResultColumn with(ResultColumn other, boolean otherFirst) {
    List<Origin> both = new ArrayList<>(origins);
    both.addAll(otherFirst ? 0 : both.size(), other.origins);
    return new ResultColumn(
        new Column(name(), Casts.common(column.type(), other.column.type()), true), own, both);
  }
}
