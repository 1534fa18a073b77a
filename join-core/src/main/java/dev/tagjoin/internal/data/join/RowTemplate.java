package dev.tagjoin.internal.data.join;

import dev.tagjoin.internal.data.text.CellStyle;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How the sources' {@link Pieces} make a line of the result.
 *
 * @param keyPieces for each source, the piece of each key column; empty if none is ever needed
 */
record RowTemplate(List<RowTemplate.Run> runs, List<Pieces> pieces, List<List<Integer>> keyPieces)
    implements Serializable {

  /**
   * Neighbouring columns of the result that come from one source.
   *
   * @param keyParts for each column, the key part that fills it when the source is absent, or -1
   */
  record Run(int source, int piece, List<Integer> keyParts) implements Serializable {}

  /**
   * @param carriesKeys whether rows without the left source show their key in its key columns
   * @param wholeRows whether each source also needs its whole row, for a file of unmatched rows
   */
  static RowTemplate of(
      List<ResultColumns.Column> columns,
      List<TableLayout> tables,
      CellStyle style,
      boolean carriesKeys,
      boolean wholeRows) {
    List<List<List<Integer>>> cuts =
        tables.stream().<List<List<Integer>>>map(table -> new ArrayList<>()).toList();
    List<Integer> leftKeys = carriesKeys ? tables.get(0).keyColumns() : List.of();
    List<Run> runs = new ArrayList<>();
    for (int from = 0, to = 0; from < columns.size(); from = to) {
      int source = columns.get(from).source();
      while (to < columns.size() && columns.get(to).source() == source) {
        to++;
      }
      List<Integer> indexes =
          columns.subList(from, to).stream().map(ResultColumns.Column::index).toList();
      int piece = source == ResultColumns.INDICATOR ? 0 : add(cuts.get(source), indexes);
      runs.add(
          new Run(
              source,
              piece,
              indexes.stream().map(index -> source == 0 ? leftKeys.indexOf(index) : -1).toList()));
    }
    List<List<Integer>> keyPieces = new ArrayList<>();
    for (int source = 0; source < tables.size(); source++) {
      List<List<Integer>> cut = cuts.get(source);
      List<Integer> keys = carriesKeys && source > 0 ? tables.get(source).keyColumns() : List.of();
      keyPieces.add(keys.stream().map(key -> add(cut, List.of(key))).toList());
      if (wholeRows) {
        add(cut, IntStream.range(0, tables.get(source).columns().size()).boxed().toList());
      }
    }
    return new RowTemplate(
        runs, cuts.stream().map(cut -> new Pieces(cut, style)).toList(), keyPieces);
  }

  private static int add(List<List<Integer>> cut, List<Integer> piece) {
    if (!cut.contains(piece)) {
      cut.add(piece);
    }
    return cut.indexOf(piece);
  }
}
