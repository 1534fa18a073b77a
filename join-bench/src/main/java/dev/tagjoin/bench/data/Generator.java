package dev.tagjoin.bench.data;

import java.io.IOException;

/** Makes the rows of a workload: the same ones for the same scale. */
interface Generator {
  void generate(double scale, RowSink left, RowSink right) throws IOException;

  /** Takes rows without line ends. */
  interface RowSink {
    void add(String row) throws IOException;
  }
}
