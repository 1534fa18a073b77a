package dev.tagjoin.internal.connector.feed;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.ColumnTest;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.StoredPart;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Literals;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads the documents of one chunk as Debezium's events, in any of their forms. It passes over
 * those that change no row and those that a filter rules out, and refuses a truncate.
 */
final class Events implements Closeable {
  /** How the fields of a flattened event start that are not the row's. */
  static final String FLAT_PREFIX = "__";

  static final String SOURCE_PREFIX = "source.";

  /** Names the fields of an event's source that tell its table. */
  static final List<String> TABLE_FIELDS = List.of("db", "schema", "table");

  static final List<Pass> PASSES = List.of(Pass.values());

  private final Documents documents;
  private final @Nullable String avroSchema;
  private final Documents.Value schema;
  private final Documents.Value payload;
  private final Form bare;
  private final Form wrapped;
  private final List<Map.Entry<SourceField, ColumnTest>> filters = new ArrayList<>();
  private final Map<ByteKey, Map<String, Type>> schemas = new HashMap<>();
  private final Slice view = new Slice();
  private final ByteBuilder spelled = new ByteBuilder();

  private Form form;
  private boolean isFlat;
  private boolean hasSource;
  private Kind kind = Kind.READ;
  private byte @Nullable [] schemaText;
  private @Nullable Map<String, Type> columns;
  private final long[] passed = new long[PASSES.size()];

  /** What an event does. */
  enum Kind {
    /** It is a row that a snapshot has read. */
    READ,
    INSERT,
    UPDATE,
    DELETE
  }

  /** Why an event is passed over. */
  enum Pass {
    TOMBSTONE,
    MESSAGE,
    RULED_OUT
  }

  /** The places of an event's parts, either in the line itself or in its payload. */
  private record Form(
      int number,
      Documents.Value event,
      Documents.Value op,
      Documents.Value before,
      Documents.Value after,
      Documents.Value source,
      Documents.Value flatOp,
      Documents.Value flatDeleted) {
    static Form of(int number, Documents.Value event) {
      Form form =
          new Form(
              number,
              event,
              event.field("op"),
              event.field("before"),
              event.field("after"),
              event.field("source"),
              event.field(FLAT_PREFIX + "op"),
              event.field(FLAT_PREFIX + "deleted"));
      // An object is taken apart only once a field of it has been asked for.
      form.before.field("");
      form.after.field("");
      form.source.readOnlyAsked();
      return form;
    }

    boolean isFlat() {
      return flatOp.isPresent() || flatDeleted.isPresent();
    }
  }

  /** {@code tests} are for fields of the source, as {@link #sourceField} names them. */
  Events(StoredPart part, Chunk chunk, List<Filter> tests, long memory, Configuration conf)
      throws IOException {
    avroSchema = part instanceof TableFile file ? file.avroSchema(conf) : null;
    documents = part.documents(chunk, memory, conf);
    schema = documents.root().field("schema");
    schema.repeatedJson();
    payload = documents.root().field("payload");
    bare = Form.of(0, documents.root());
    wrapped = Form.of(1, payload);
    form = bare;
    for (Filter test : tests) {
      filters.add(
          Map.entry(
              sourceField(test.column()),
              new ColumnTest(test, Operand.of(test.column(), Type.TEXT))));
    }
  }

  /** Returns whether a name stands for a field beside the row, as {@code source.table} does. */
  static boolean isOfSource(String name) {
    return name.startsWith(SOURCE_PREFIX) || name.startsWith(FLAT_PREFIX);
  }

  /** Returns the field of the source that a name stands for, be it an envelope's or a flat one. */
  static String sourceName(String name) {
    return name.replaceFirst("^(source\\.|__source_|__)", "");
  }

  SourceField sourceField(String name) {
    return new SourceField(sourceName(name));
  }

  /** A field of each event's source. */
  final class SourceField {
    private final Documents.Value[][] places = new Documents.Value[2][];

    private SourceField(String name) {
      for (Form own : List.of(bare, wrapped)) {
        places[own.number] =
            new Documents.Value[] {
              own.source.field(name),
              own.event.field(FLAT_PREFIX + "source_" + name),
              own.event.field(FLAT_PREFIX + name)
            };
      }
    }

    /** Makes the {@linkplain Documents.Value#stamp stamp} of a source change with this field. */
    void pin() {
      Stream.of(places).flatMap(Stream::of).forEach(Documents.Value::pin);
    }

    /** Returns its place in the current event, or null if that has no source. */
    Documents.@Nullable Value place() {
      Documents.Value[] own = places[form.number];
      return !hasSource ? null : !isFlat ? own[0] : own[1].isPresent() ? own[1] : own[2];
    }

    /** Returns its value in the current event, or null. */
    Documents.@Nullable Value value() {
      Documents.Value value = place();
      return value != null && value.hasValue() ? value : null;
    }

    /** Returns its text in the current event until the next call, or null. */
    @Nullable Slice text() {
      Documents.Value value = value();
      return value == null ? null : textOf(value);
    }
  }

  /** Some columns of each event's row. */
  final class RowFields {
    private final Documents.Value[][] places;

    RowFields(List<String> names) {
      places =
          Stream.of(bare, wrapped)
              .flatMap(own -> Stream.of(own.before, own.after, own.event))
              .map(row -> names.stream().map(row::field).toArray(Documents.Value[]::new))
              .toArray(Documents.Value[][]::new);
    }

    /** Returns their places in the old or the new row, which the event must have. */
    Documents.Value[] in(boolean isOld) {
      return places[3 * form.number + (isFlat ? 2 : isOld ? 0 : 1)];
    }
  }

  /** Returns a value as text, until the next call. */
  Slice textOf(Datum value) {
    Type type = value.type();
    return type.isText() || type.kind() == Type.Kind.JSON ? value.cell(view) : spell(value);
  }

  private Slice spell(Datum value) {
    spelled.clear();
    CellText.write(value.type(), value.cell(view), spelled);
    return spelled.viewIn(view);
  }

  /** Says that every field that is to be read has been asked for, so others need no decoding. */
  void readOnlyAsked() {
    for (Form own : List.of(bare, wrapped)) {
      List.of(own.event, own.before, own.after).forEach(Documents.Value::readOnlyAsked);
    }
  }

  Documents documents() {
    return documents;
  }

  /** Moves to the block's next event that changes a row. It can go on after a bad row. */
  boolean next() throws IOException {
    while (documents.next()) {
      if (read() == null) {
        return true;
      }
    }
    return false;
  }

  /** Reads the current document. It counts and returns why that changes no row, or else null. */
  @Nullable Pass read() throws IOException {
    try {
      Pass reason = classify();
      if (reason != null) {
        count(reason);
      }
      return reason;
    } catch (IllegalArgumentException e) {
      throw documents.bad(documents.row(), String.valueOf(e.getMessage()));
    }
  }

  /**
   * Returns the places of the op and of the filters' fields. Beside their values, {@link #read}
   * goes only by which fields a document has, and by which of them are objects or null.
   */
  List<Documents.Value> deciding() {
    List<Documents.Value> places = new ArrayList<>(List.of(form.flatOp, form.flatDeleted));
    if (!isFlat) {
      places.add(form.op);
    }
    filters.forEach(filter -> places.addAll(List.of(filter.getKey().places[form.number])));
    return places;
  }

  private @Nullable Pass classify() throws IOException {
    boolean isWrapped =
        documents.root().hasValue()
            && !bare.isFlat()
            && !bare.op.isPresent()
            && payload.isPresent();
    form = isWrapped ? wrapped : bare;
    if (!form.event.hasValue()) {
      return Pass.TOMBSTONE;
    }
    checkArgument(
        form.event.isObject(), "it is no event of Debezium, since its payload is no object.");
    isFlat = form.isFlat();
    hasSource = isFlat || form.source.isObject();
    int op = isFlat ? flatOp() : letterOf(form.op);
    if (op == 'm') {
      return Pass.MESSAGE;
    }
    if (!passesFilters()) {
      return Pass.RULED_OUT;
    }
    if (op == 't') {
      BadRow event = documents.bad(documents.row(), "");
      throw Arguments.invalid(
          "The feed has a truncate, in %t, which would remove every row. Apply the events after it"
              + " to an empty table.",
          event.file());
    }
    kind =
        switch (op) {
          case 'r' -> Kind.READ;
          case 'c' -> Kind.INSERT;
          case 'd' -> Kind.DELETE;
          default -> Kind.UPDATE;
        };
    checkArgument(
        hasRow(kind == Kind.DELETE),
        kind == Kind.DELETE
            ? "the delete has no row in 'before', so its key is not known."
            : "the event has no row in 'after'.");
    return null;
  }

  private int letterOf(Documents.Value op) {
    checkArgument(
        op.hasValue(), "it is no event of Debezium, which has 'op', '__op' or '__deleted'.");
    Slice text = textOf(op);
    if (text.length != 1 || "crudtm".indexOf(text.bytes[text.offset]) < 0) {
      throw new IllegalArgumentException(
          Message.of("its op %q is none of Debezium's c, r, u, d, t and m.", text.text()));
    }
    return text.bytes[text.offset];
  }

  private int flatOp() {
    if (!form.flatDeleted.hasValue()) {
      return form.flatOp.isPresent() ? letterOf(form.flatOp) : 'u';
    }
    Boolean isDeleted = Literals.truth(textOf(form.flatDeleted));
    checkArgument(isDeleted != null, "its __deleted is neither true nor false.");
    return isDeleted ? 'd' : form.flatOp.hasValue() ? letterOf(form.flatOp) : 'u';
  }

  private boolean passesFilters() {
    for (int index = 0; index < filters.size(); index++) {
      if (!filters.get(index).getValue().passes(filters.get(index).getKey().text())) {
        return false;
      }
    }
    return true;
  }

  Kind kind() {
    return kind;
  }

  boolean isFlat() {
    return isFlat;
  }

  /** Returns whether the event's row may have had another key just before. */
  boolean mayHaveMoved() {
    return kind == Kind.INSERT || (kind == Kind.UPDATE && hasRow(true));
  }

  /** Returns whether the event shows that its feed tells deletes by more than a tombstone. */
  boolean marksDeletes() {
    return !isFlat || form.flatDeleted.isPresent() || kind == Kind.DELETE;
  }

  /** Returns whether the event has the old row if {@code isOld}, and the new row if not. */
  boolean hasRow(boolean isOld) {
    return isFlat ? isOld == (kind == Kind.DELETE) : row(isOld).isObject();
  }

  /** Returns the old or the new row. In a flattened event it has the source's fields too. */
  Documents.Value row(boolean isOld) {
    return isFlat ? form.event : isOld ? form.before : form.after;
  }

  /** Returns the object that has the source's fields, or null if the event has none. */
  Documents.@Nullable Value source() {
    return isFlat ? form.event : hasSource ? form.source : null;
  }

  /** Returns the names of the source's fields. */
  List<String> sourceNames() {
    if (!isFlat) {
      return hasSource ? form.source.names() : List.of();
    }
    return form.event.names().stream().filter(Events::isOfSource).map(Events::sourceName).toList();
  }

  /**
   * Returns the columns whose types the event's schema declares. It is the same map for as long as
   * the schema is.
   *
   * @throws IllegalArgumentException if the schema cannot be read
   */
  Map<String, Type> declared() {
    if (avroSchema != null) {
      columns = columns != null ? columns : ConnectSchemas.ofAvro(avroSchema, isFlat);
      return columns;
    }
    byte[] text = form.number == wrapped.number ? schema.repeatedJson() : null;
    if (text == null) {
      return Map.of();
    }
    if (text != schemaText || columns == null) {
      columns =
          schemas.computeIfAbsent(
              new ByteKey(Slice.of(text)), unused -> ConnectSchemas.ofLine(text, isFlat));
      schemaText = text;
    }
    return columns;
  }

  @SuppressWarnings("EnumOrdinal") // The counts never leave this class.
  void count(Pass reason) {
    passed[reason.ordinal()]++;
  }

  /** Returns how many events it has passed over for a reason. */
  @SuppressWarnings("EnumOrdinal") // The counts never leave this class.
  long passed(Pass reason) {
    return passed[reason.ordinal()];
  }

  @Override
  public void close() throws IOException {
    documents.close();
  }
}
