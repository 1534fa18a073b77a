package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import dev.tagjoin.result.InvalidJoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchemaFitTest {
  private static final Type CENTS = Type.decimal(12, 2);

  private static Column column(String name, Type type) {
    return new Column(name, type, true);
  }

  private static Column required(String name, Type type) {
    return new Column(name, type, false);
  }

  private static Type struct(Column... fields) {
    return Type.nested(Type.Kind.STRUCT, List.of(fields));
  }

  private static Type list(Type element) {
    return Type.nested(Type.Kind.LIST, List.of(column("element", element)));
  }

  private static Slice converted(Conversion conversion, Slice cell) {
    ByteBuilder out = new ByteBuilder();
    assertThat(conversion.apply(cell, out)).isTrue();
    return out.viewIn(new Slice());
  }

  private static Slice cell(Type type, String text) {
    return converted(Casts.of(Operand.of("c", Type.STRING), type), Slice.of(text.getBytes(UTF_8)));
  }

  private static Vector vector(Type type, String... texts) {
    VectorBuilder values = new VectorBuilder(type.layout());
    for (String text : texts) {
      values.add(text.equals("null") ? null : cell(type, text));
    }
    return values.build();
  }

  private static Batch batch(int rows, Vector... vectors) {
    Batch batch = new Batch(vectors.length);
    System.arraycopy(vectors, 0, batch.columns, 0, vectors.length);
    batch.size = rows;
    return batch;
  }

  private static List<String> texts(Batch batch, int column, Type type) {
    return IntStream.range(0, batch.size)
        .mapToObj(row -> batch.columns[column].cell(row, new Slice()))
        .map(cell -> cell == null ? "null" : CellText.of(type, cell))
        .toList();
  }

  private static SchemaFit.ToTable toTable(Column own, Column stored) {
    return new SchemaFit.ToTable(new TableSchema(List.of(own)), new TableSchema(List.of(stored)));
  }

  @Test
  void reordersConvertsAndFillsTheColumnsOfABatch() {
    SchemaFit fit =
        new SchemaFit(
            List.of(
                column("a", Type.LONG),
                column("b", CENTS),
                column("c", Type.STRING),
                column("d", Type.DATE)));
    fit.take(0, 1, Type.INT, Widening.conversion(Type.INT, Type.LONG));
    fit.take(1, 0, Type.INT, Widening.conversion(Type.INT, CENTS));
    fit.fill(2, "x".getBytes(UTF_8));
    fit.fill(3, null);
    Batch stored = batch(2, vector(Type.INT, "7", "null"), vector(Type.INT, "1", "2"));
    Batch fitted = new Batch(4);

    assertThat(fit.apply(stored, fitted)).isNull();

    assertThat(fitted.columns[0]).isSameAs(stored.columns[1]);
    assertThat(texts(fitted, 1, CENTS)).containsExactly("7.00", "null");
    assertThat(texts(fitted, 2, Type.STRING)).containsExactly("x", "x");
    assertThat(texts(fitted, 3, Type.DATE)).containsExactly("null", "null");
    assertThat(IntStream.range(0, 4).filter(fit::passes)).containsExactly(0);
  }

  @Test
  void namesTheFirstValueThatDoesNotFit() {
    SchemaFit fit = new SchemaFit(List.of(column("n", Type.INT)));
    fit.take(0, 0, Type.STRING, Casts.of(Operand.of("n", Type.STRING), Type.INT));

    SchemaFit.Failure failure =
        requireNonNull(fit.apply(batch(3, vector(Type.STRING, "1", "x", "y")), new Batch(1)));

    assertThat(failure.row()).isEqualTo(1);
    assertThat(failure.inRow()).startsWith("in 'n', 'x' ");
  }

  @Test
  void pairsFieldsByNameAtAnyDepthAndFillsThoseThatAreMissing() {
    Type from = list(struct(column("B", Type.INT), column("a", Type.STRING)));
    Type to = list(struct(column("a", Type.STRING), column("b", CENTS), column("c", Type.DATE)));
    Slice stored = cell(from, "[{\"B\":1,\"a\":\"x\"},null,{\"B\":null,\"a\":\"y\"}]");

    assertThat(CellText.of(to, converted(requireNonNull(Widening.conversion(from, to)), stored)))
        .isEqualTo(
            "[{\"a\":\"x\",\"b\":1.00,\"c\":null},null,{\"a\":\"y\",\"b\":null,\"c\":null}]");
  }

  @Test
  void aStructWithoutFieldsGainsTheDefaultOfANewOne() {
    Type to = struct(column("a", Type.STRING));
    SchemaFit fit = new SchemaFit(to.children());
    fit.fill(0, "x".getBytes(UTF_8));

    Slice cell = converted(requireNonNull(fit.ofCells(struct())), Slice.of(new byte[0]));

    assertThat(CellText.of(to, cell)).isEqualTo("{\"a\":\"x\"}");
  }

  @Test
  void cellsThatKeepTheirBytesAreNotCopied() throws UnfitValue {
    Type from = list(struct(column("a", Type.INT)));
    Type to = list(struct(column("a", Type.LONG)));
    Batch rows = batch(1, vector(from, "[{\"a\":1}]"));

    assertThat(Widening.conversion(from, to)).isNull();
    assertThat(toTable(column("c", from), column("c", to)).apply(rows).columns[0])
        .isSameAs(rows.columns[0]);
  }

  @Test
  void aTableTakesAValueExactlyOrNotAtAll() throws UnfitValue {
    SchemaFit.ToTable fit = toTable(column("N", CENTS), required("n", Type.INT));

    assertThat(texts(fit.apply(batch(1, vector(CENTS, "3.00"))), 0, Type.INT)).containsExactly("3");
    assertThatThrownBy(() -> fit.apply(batch(1, vector(CENTS, "3.50"))))
        .hasMessageStartingWith("The column 'n' cannot be written: '3.50' ");
    assertThatThrownBy(() -> fit.apply(batch(1, vector(CENTS, "null"))))
        .hasMessageContaining("requires a value");
  }

  @Test
  void aStoredTypeMayOnlyHaveBeenPromoted() {
    assertThat(Widening.promotion(Type.INT, column("n", Type.LONG))).isNull();
    assertThatThrownBy(() -> Widening.promotion(Type.STRING, column("n", Type.LONG)))
        .hasMessage("it has the column 'n' as string, but the table has it as integer(64).");
  }

  @Test
  void anExactNameGoesBeforeAnotherCase() {
    List<Column> stored = List.of(Column.text("NEW"), Column.text("old"));

    assertThat(SchemaPairing.byName(stored, List.of("new", "old"))).isEqualTo(1);
    assertThat(SchemaPairing.byName(stored, List.of("new"))).isZero();
    assertThat(SchemaPairing.byName(stored, List.of("other"))).isEqualTo(SchemaPairing.ABSENT);
  }

  @Test
  void noTwoFieldsShareAPartner() {
    Type twins = struct(column("Ab", Type.INT), column("aB", Type.INT));
    Type single = struct(column("ab", Type.INT));

    assertThat(Casts.isPossible(twins, single)).isFalse();
    assertThat(Widening.common(single, twins))
        .isEqualTo(struct(column("ab", Type.INT), column("aB", Type.INT)));
  }

  @Test
  void anOutputNeedsAPartnerForEveryColumn() {
    assertThat(
            SchemaPairing.ofOutput(
                List.of("a", "b", "a"), List.of("B", "a", "a"), InvalidJoinException::new))
        .containsExactly(1, 0, 2);
    assertThatThrownBy(
            () ->
                SchemaPairing.ofOutput(
                    List.of("a", "b"), List.of("a", "c"), InvalidJoinException::new))
        .hasMessageContainingAll("only in the output: b", "only in the result: c");
  }

  @Test
  void aUnionWidensAddsAndReportsWhatNoTypeHolds() {
    List<Integer> conflicts = new ArrayList<>();

    List<Column> union =
        SchemaPairing.union(
            List.of(required("a", Type.INT), required("b", Type.INT), column("c", Type.DATE)),
            List.of(required("new", Type.DATE), column("c", Type.INT), required("A", Type.LONG)),
            List.of(SchemaPairing.ABSENT, 2, 0),
            conflicts::add);

    assertThat(union)
        .containsExactly(
            required("a", Type.LONG),
            column("b", Type.INT),
            column("c", Type.DATE),
            column("new", Type.DATE));
    assertThat(conflicts).containsExactly(1);
  }
}
