package dev.tagjoin.bench.data;

import java.io.IOException;
import java.util.List;

/** Makes the rows of a workload: the same ones for the same scale. */
interface Generator {
  List<Relation> relations();

  /** Fills a sink for each of the relations. */
  void generate(double scale, List<? extends RowSink> sinks) throws IOException;

  static int scaled(int rows, double scale) {
    return Math.toIntExact(Math.max(1, Math.round(rows * scale)));
  }

  /** Takes rows of fields between {@code |}, without line ends. */
  interface RowSink {
    void add(String row) throws IOException;
  }
}
