package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.ColumnTest;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.connector.scan.RunSpeller;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Period;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.type.VectorCast;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** How a vector is made of the {@link Carried} ones. */
interface Expression extends Serializable {
  /** Starts one thread's work on batches that have their vectors in these places. */
  Evaluator open(ToIntFunction<Carried> places);

  /** Evaluates an expression. */
  interface Evaluator {
    /**
     * Returns a vector that holds until the next call. A value that fails is null, and its reason
     * is put into {@code faults} by its row.
     */
    Vector of(Batch batch, Map<Integer, String> faults);
  }

  /** Takes a vector as it is. */
  record Read(Carried vector) implements Expression {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      int place = places.applyAsInt(vector);
      return (batch, faults) -> batch.columns[place];
    }
  }

  /** Gives null in every row. */
  record Nulls(Layout layout) implements Expression {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      Vector nulls = DictionaryVector.constant(layout, null);
      return (batch, faults) -> nulls;
    }
  }

  /** Gives values of which a null keeps its row from matching anything. */
  record Required(Expression values) implements Expression {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      return values.open(places);
    }
  }

  /** Puts values into another type. With {@code readsBack}, their spelling must survive that. */
  record Cast(Expression values, Operand from, Type to, boolean readsBack) implements Expression {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      return converting(
          values.open(places), readsBack ? Casts.storing(from, to) : Casts.of(from, to), to);
    }
  }

  /** Gives the periods that times lie in, in their own type or as text. */
  record Periods(Expression values, Operand from, Period period, boolean asText)
      implements Expression {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      return converting(
          values.open(places), period.of(from, asText), asText ? Type.TEXT : period.type());
    }
  }

  /** Spells values as the folders in which a table has them. */
  record InFolders(Expression values, FolderValues folders) implements Expression {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      return converting(values.open(places), folders.open(), Type.TEXT);
    }
  }

  /** Turns values into the bytes by which they are matched or compared. */
  record Matched(Expression values, ValueRule rule) implements Expression {
    /** Spells a column's values as text, and its bytes in Base64. */
    static Matched asText(Expression values, Operand from, boolean emptyIsNull) {
      Form form = from.type().kind() == Type.Kind.BINARY ? Form.BASE64 : Form.TEXT;
      return new Matched(values, new ValueRule(from, new CommonType(form, emptyIsNull, Map.of())));
    }

    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      if (rule.keepsCells()) {
        return rule.common().emptyIsNull()
            ? new EmptyAsNull(values.open(places))
            : values.open(places);
      }
      if (StoredOrdinals.serves(rule)) {
        return new StoredOrdinals(values.open(places), rule.operand().type());
      }
      ValueReader reader = new ValueReader(rule);
      return converting(
          values.open(places),
          (cell, out) -> reader.read(cell) != null && Casts.copy(cell, out),
          Type.STRING);
    }
  }

  /** Returns what converts each of some values, and notes those that fail. */
  static Evaluator converting(Evaluator values, Conversion conversion, Type to) {
    VectorCast cast = new VectorCast(conversion, to);
    return (batch, faults) -> {
      Vector converted = cast.apply(values.of(batch, faults), batch.size);
      if (!cast.failures().isEmpty()) {
        cast.failures().forEach(faults::putIfAbsent);
      }
      return converted;
    };
  }

  /** Spells some columns as a run of delimited text. */
  record Spelled(List<Expression> columns, List<Type> types, RowEncoding encoding)
      implements Expression {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      List<Evaluator> parts = columns.stream().map(column -> column.open(places)).toList();
      RunSpeller speller =
          new RunSpeller(IntStream.range(0, parts.size()).boxed().toList(), types, encoding);
      Batch own = new Batch(parts.size());
      return (batch, faults) -> {
        Arrays.setAll(own.columns, part -> parts.get(part).of(batch, faults));
        return speller.spell(own, batch.size);
      };
    }
  }

  /**
   * Starts the faults of some values with these words. With {@code refusesNull}, a null is one too.
   */
  record Named(Expression values, String words, boolean refusesNull) implements Expression {
    /**
     * Lets the faults of some values name the column that they are made of. With {@code mayBeText},
     * they also say how to compare its bytes.
     */
    static Named after(String column, Expression values, boolean mayBeText) {
      String remedy =
          Message.of(
              "which is compared by value unless %s is given, ",
              Setting.TYPES.to(column + "=string"));
      return new Named(
          values, "in " + Display.quoted(column) + ", " + (mayBeText ? remedy : ""), false);
    }

    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      Evaluator inner = values.open(places);
      Map<Integer, String> own = new HashMap<>();
      return (batch, faults) -> {
        own.clear();
        Vector vector = inner.of(batch, own);
        for (int row = 0; refusesNull && row < batch.size; row++) {
          if (vector.isNull(row)) {
            own.putIfAbsent(row, "a value is missing.");
          }
        }
        own.forEach((row, reason) -> faults.putIfAbsent(row, words + reason));
        return vector;
      };
    }
  }

  /**
   * Gives a value that is not null just where a column passes a test.
   *
   * @param allowed the values that the column may have; empty if it may have any
   */
  record Test(Carried column, Filter filter, Operand operand, Set<String> allowed)
      implements Expression {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      int place = places.applyAsInt(column);
      ColumnTest test = new ColumnTest(filter, operand);
      LongVector passed = new LongVector(Layout.WHOLE).reserve(Batch.MAX_ROWS);
      passed.mayHaveNulls = true;
      Slice view = new Slice();
      return (batch, faults) -> {
        for (int row = 0; row < batch.size; row++) {
          try {
            Slice cell = batch.columns[place].cell(row, view);
            String text = allowed.isEmpty() || cell == null ? "" : cell.text();
            if (!allowed.isEmpty() && !allowed.contains(text)) {
              throw new IllegalArgumentException(
                  Message.of(
                      "%q is none of %s.", text, Display.list(allowed.stream().sorted().toList())));
            }
            passed.nulls[row] = !test.passes(cell);
          } catch (IllegalArgumentException e) {
            faults.putIfAbsent(row, String.valueOf(e.getMessage()));
          }
        }
        return passed;
      };
    }
  }
}
