package dev.tagjoin.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Draws inserts, deletes, updates and changes of the columns of one table. */
final class LakeHistory {
  static final String COLUMNS =
      "id int, region string, at timestamp, price decimal(9,2), ratio float, day date,"
          + " place struct<x: int, name: string>, tags map<int, array<struct<n: int>>>, note string";

  private final Random random;
  private final String table;
  private final List<String> changesOfColumns;
  private int nextId;

  /** Each of {@code changesOfColumns} may be several statements, with semicolons between them. */
  LakeHistory(long seed, String table, List<String> changesOfColumns) {
    random = new Random(seed);
    this.table = table;
    this.changesOfColumns = changesOfColumns;
  }

  /** The statements are made one by one, for the columns that the table has by then. */
  List<Supplier<String>> steps() {
    List<Supplier<String>> steps =
        new ArrayList<>(List.of(this::delete, this::update, this::merge));
    changesOfColumns.forEach(change -> steps.add(() -> change.replace("@", table)));
    Collections.shuffle(steps, random);
    steps.add(0, this::insert);
    steps.add(random.nextInt(steps.size()) + 1, this::insert);
    steps.add(this::delete);
    return steps;
  }

  private String rows(int from, int to) {
    return Stream.of(WithSpark.SPARK.table(table).schema().fields())
        .map(
            column ->
                "cast("
                    + (column.name().equals("id")
                        ? "id"
                        : value(
                            column.dataType(),
                            column.name().equals("region") || column.name().equals("at") ? 3 : 997))
                    + " as "
                    + column.dataType().sql()
                    + ") `"
                    + column.name()
                    + "`")
        .collect(
            Collectors.joining(", ", "select ", " from range(" + from + ", " + to + ", 1, 1)"));
  }

  private String value(DataType type, int distinct) {
    String draw = "pmod(hash(id, " + random.nextInt() + "), " + distinct + ")";
    String value;
    if (type instanceof StructType struct) {
      value =
          Stream.of(struct.fields())
              .map(field -> value(field.dataType(), distinct))
              .collect(Collectors.joining(", ", "struct(", ")"));
    } else if (type instanceof MapType map) {
      value = "map(" + draw + ", " + value(map.valueType(), distinct) + ")";
    } else if (type instanceof ArrayType list) {
      value =
          "array("
              + value(list.elementType(), distinct)
              + ", "
              + value(list.elementType(), distinct)
              + ")";
    } else {
      value =
          switch (type.typeName()) {
            case "string" ->
                "element_at(array('a b', 'x/y=%', 'é'), "
                    + draw
                    + " % 3 + 1) || repeat('z', "
                    + draw
                    + " div 20)";
            case "timestamp", "timestamp_ntz" ->
                "timestamp_micros(" + draw + " * 86400000001 - 999)";
            case "date" -> "date_add(date'1969-01-01', " + draw + ")";
            case "integer", "long" -> draw;
            default -> draw + " / 10";
          };
    }
    return "if(pmod(hash(id, " + random.nextInt() + "), 9) = 0, null, " + value + ")";
  }

  private String insert() {
    nextId += 400;
    return "insert into " + table + " " + rows(nextId - 400, nextId);
  }

  private String some() {
    return "id % " + (5 + random.nextInt(9)) + " = " + random.nextInt(5);
  }

  private String delete() {
    int from = random.nextInt(nextId);
    return "delete from "
        + table
        + " where "
        + some()
        + " or id between "
        + from
        + " and "
        + (from + 40);
  }

  private String update() {
    return "update " + table + " set price = 0.5, region = 'moved' where " + some();
  }

  private String merge() {
    nextId += 20;
    return "merge into "
        + table
        + " t using ("
        + rows(nextId - 60, nextId)
        + ") s on t.id = s.id when matched then update set * when not matched then insert *";
  }
}
