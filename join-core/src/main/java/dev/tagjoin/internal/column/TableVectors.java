package dev.tagjoin.internal.column;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.FeedMarks;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.fold.ChangeRules;
import dev.tagjoin.internal.operator.fold.RowLayout;
import dev.tagjoin.internal.operator.fold.TextField;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.LocalNumbers;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.TextAsJson;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeNames;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The vectors in which a table that gets changes has its columns, and how other values get into
 * them. A column of text or JSON travels as it is written, so that unchanged values stay so.
 */
final class TableVectors {
  private final List<InputTable> tables;
  private final InputTable table;
  private final ChangeColumns pairs;
  private final Projection projection;
  private final boolean keepsOnNull;
  private final List<Set<Integer>> columnsRead =
      List.of(new LinkedHashSet<>(), new LinkedHashSet<>());

  /** How a vector holds a column's values. */
  enum Kind {
    /** It has them as JSON, as members of the row's object. */
    MEMBER,

    /** It has them as fields of delimited text, with their quotes. */
    FIELD,

    /** It has them in the column's type. */
    VALUE
  }

  /**
   * One vector of the table. A column has a second, with its plain values, if it names folders or a
   * column of periods is made of it.
   */
  record Holder(int column, Kind kind) {}

  TableVectors(
      List<InputTable> tables, ChangeColumns pairs, Projection projection, boolean keepsOnNull) {
    this.tables = tables;
    this.pairs = pairs;
    this.projection = projection;
    this.keepsOnNull = keepsOnNull;
    table = tables.get(RowLayout.TABLE);
  }

  List<Holder> holders() {
    List<Holder> holders = new ArrayList<>();
    for (int column = 0; column < table.shown(); column++) {
      if (pairs.periods().containsKey(column)) {
        continue;
      }
      boolean isMember = table.source(column).isPresent() || isNewMember(column);
      if (isMember) {
        holders.add(new Holder(column, Kind.MEMBER));
      }
      if (table.hasSpellings()) {
        holders.add(new Holder(column, Kind.FIELD));
      }
      if ((!isMember && !table.hasSpellings()) || namesFolders(column) || hasPeriods(column)) {
        holders.add(new Holder(column, Kind.VALUE));
      }
    }
    return holders;
  }

  private boolean hasPeriods(int column) {
    return pairs.periods().values().stream().anyMatch(periods -> periods.source() == column);
  }

  private boolean isNewMember(int column) {
    return table.wholeRow().isPresent()
        && table.schema().type(column).equals(Type.JSON)
        && table.listing().parts().get(0).position(column) < 0;
  }

  private boolean namesFolders(int column) {
    return table.snapshot() == null
        && table.partitionColumns().contains(column)
        && table.schema().type(column).equals(Type.TEXT);
  }

  /** Returns the columns of an input that the vectors and orders so far are made of. */
  Set<Integer> columnsRead(int input) {
    return columnsRead.get(input);
  }

  /** Returns whether the changes' text goes into the table's with its nulls as they are spelled. */
  boolean staysText() {
    return table.hasSpellings()
        ? TextField.readAlike(table, tables.get(RowLayout.CHANGES))
        : table.typing() == Typing.NONE;
  }

  /**
   * Returns what the operator knows of a vector.
   *
   * @param inChange the changes' values for it, if they have any
   * @param twin the changes' column whose gaps it follows, or -1
   */
  ChangeRules.Column column(Holder holder, @Nullable Carried inChange, int twin) {
    int column = holder.column;
    Type type = table.schema().type(column);
    InputTable changes = tables.get(RowLayout.CHANGES);
    boolean isAdded = twin >= 0 && changes.isAdded(twin);
    boolean isCopied =
        twin >= 0 && !isAdded && staysText() && changes.schema().type(twin).equals(Type.TEXT);
    int vector =
        switch (holder.kind) {
          case MEMBER -> table.source(column).orElse(column);
          case FIELD -> table.spelling(column);
          case VALUE -> column;
        };
    return new ChangeRules.Column(
        table.columns().get(column),
        inTable(vector),
        inChange,
        isAdded ? gapsOfAdded(changes, twin) : twin,
        pairs.isKey(column),
        holder.kind == Kind.MEMBER ? Type.JSON : type.isNested() ? type : Type.STRING,
        holder.kind == Kind.MEMBER,
        holder.kind == Kind.FIELD
            ? TextField.of(table, namesFolders(column), isCopied, keepsOnNull)
            : null);
  }

  /** Returns the column whose gaps an added one follows, or -1. */
  private static int gapsOfAdded(InputTable changes, int column) {
    List<Integer> sources = changes.scanner().storedIn(column).toList();
    FeedMarks feed = changes.feed();
    Arguments.require(
        sources.size() < 2 || feed == null || feed.gaps() < 0,
        "%s cannot make %q of several columns of this feed, since a change may leave one of them"
            + " out, and its old value is not known there.",
        Setting.ADD,
        changes.columns().get(column));
    return sources.size() == 1 ? sources.get(0) : -1;
  }

  Carried inTable(int column) {
    return projection.carry(new Carried.Value(RowLayout.TABLE, column), 0);
  }

  /** Returns an input's column with its values as a vector of the table would hold them. */
  Carried from(Holder holder, int input, int column) throws IOException {
    InputTable source = tables.get(input);
    int written = asWritten(input, column);
    Operand from = source.operand(written).withNullTokens(source.operand(column).nullTokens());
    Expression read = read(input, written);
    if (typeOf(holder, from).equals(Type.TEXT)
        && !namesFolders(holder.column)
        && !table.isMissing()) {
      StoredText.requireSameMeaning(source, column, table.operand(holder.column));
    }
    // A feed's bytes are never strings that a writer forgot to mark, so text has them in Base64.
    if (source.feed() != null
        && from.type().kind() == Type.Kind.BINARY
        && typeOf(holder, from).equals(Type.TEXT)) {
      return computed(input, Expression.Matched.asText(read, from, false), Layout.BYTES);
    }
    Expression values = convert(holder, read, from, source.operand(column).isUntyped());
    return values.equals(read)
        ? projection.carry(new Carried.Value(input, written), 0)
        : computed(input, named(input, column, values, false), typeOf(holder, from).layout());
  }

  /** Returns a value that the user typed, as a vector of the table would hold it. */
  Expression literal(Holder holder, String text, Operand spelling) throws IOException {
    return convert(holder, new Literal(text), spelling, true);
  }

  Layout layoutOf(Holder holder) {
    return holder.kind == Kind.VALUE ? table.schema().type(holder.column).layout() : Layout.BYTES;
  }

  /**
   * Returns the hidden column that has a JSON column's values as written, which no guessed type has
   * altered. Any other column is its own.
   */
  private int asWritten(int input, int column) {
    InputTable source = tables.get(input);
    columnsRead(input).add(column);
    boolean isOwn =
        source.partitionColumns().contains(column)
            || source.schema().type(column).equals(Type.NULL);
    return isOwn ? column : source.source(column).orElse(column);
  }

  private Expression convert(Holder holder, Expression values, Operand given, boolean isUntyped)
      throws IOException {
    int column = holder.column;
    if (holder.kind != Kind.MEMBER && namesFolders(column)) {
      Operand from = withTokensFor(given, table.typing() == Typing.NONE ? Type.TEXT : Type.STRING);
      // The join took the keys 7 and 007 for two, so they must not end in one folder.
      boolean isExact =
          table.resultType(column).equals(Type.STRING) || (pairs.isKey(column) && isUntyped);
      return new Expression.InFolders(
          values, FolderValues.of(from, table.folderValues(column), isExact));
    }
    Type type = typeOf(holder, given);
    Operand from = withTokensFor(given, holder.kind == Kind.MEMBER ? guessFor(column) : type);
    Arguments.require(
        Casts.isPossible(from.type(), type),
        "The column %q is %t in the changes, which the table's %t cannot hold. Read one as"
            + " another type with %s.",
        from.name(),
        from.type().toString(),
        type.toString(),
        Setting.TYPES);
    Operand stored = table.operand(column);
    if (type.equals(Type.TEXT) && stored.locale() != null && LocalNumbers.mayHold(from.type())) {
      return new Expression.Cast(values, from, LocalNumbers.textOf(stored.locale()), false);
    }
    if (type.kind() == Type.Kind.TIMESTAMP && !type.utc() && !from.sharesZoneWith(stored)) {
      // The table's clock shows another time than that of the changes.
      Type instant = TypeNames.anyTimestamp(true);
      Expression instants = new Expression.Cast(values, from, instant, true);
      return new Expression.Cast(
          instants, stored.withType(instant).withNullTokens(List.of()), type, true);
    }
    return from.type().equals(type) && from.nullTokens().isEmpty()
        ? values
        : new Expression.Cast(values, from, type, true);
  }

  private Type typeOf(Holder holder, Operand from) {
    return switch (holder.kind) {
      case MEMBER ->
          from.type().equals(Type.TEXT) ? TextAsJson.typeFor(guessFor(holder.column)) : Type.JSON;
      case FIELD -> Type.TEXT;
      case VALUE -> table.schema().type(holder.column);
    };
  }

  /** Returns the type that a JSON table's values show. Its versions' ends are like their starts. */
  private Type guessFor(int column) {
    int model = pairs.bounds().contains(column) ? pairs.bounds().get(0) : column;
    TableSchema guessed = table.listing().parts().get(0).stored().schema();
    return table.source(model).isPresent() ? guessed.type(model) : Type.STRING;
  }

  /** Returns a column with those of its spellings of null that count where it becomes a type. */
  private Operand withTokensFor(Operand from, Type type) {
    List<String> tokens = from.nullTokens();
    boolean isText = from.type().equals(Type.TEXT);
    if (isText && type.equals(Type.TEXT)) {
      // From text to text, "" counts as null where a null keeps the old value. A feed that quotes
      // every field would otherwise blank those values.
      return from.withNullTokens(
          keepsOnNull
              ? Stream.concat(tokens.stream(), Stream.of("")).toList()
              : table.hasSpellings() && !staysText() ? tokens : List.of());
    }
    // The spellings of null apply to all delimited text. They apply to a typed string only if it
    // becomes a number or a time, or if a null keeps the old value.
    return from.withNullTokens(
        isText || keepsOnNull || Form.of(type).isOrdinal() ? tokens : List.of());
  }

  /** Reads a column of an input, as that input is read. */
  Expression read(int input, int column) {
    columnsRead(input).add(column);
    return new Expression.Read(new Carried.Value(input, column));
  }

  /** Lets the faults of some values name the column that they are made of. */
  Expression named(int input, int column, Expression values, boolean refusesNull) {
    String name = tables.get(input).operand(column).name();
    return new Expression.Named(values, "in " + Display.quoted(name) + ", ", refusesNull);
  }

  Carried computed(int input, Expression values, Layout layout) {
    return projection.carry(new Carried.Computed(input, values, layout), 0);
  }
}
