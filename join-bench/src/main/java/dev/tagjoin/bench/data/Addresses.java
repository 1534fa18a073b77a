package dev.tagjoin.bench.data;

import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;

/** 10 M points, and 1 M disjoint intervals that cover three quarters of their range. */
final class Addresses implements Generator {
  private static final long SLOT = 4000;

  @Override
  public List<Relation> relations() {
    return List.of(
        new Relation("points", "id", "address"), new Relation("blocks", "low", "high", "owner"));
  }

  @Override
  public void generate(double scale, List<? extends RowSink> sinks) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    int blocks = Generator.scaled(1_000_000, scale);
    for (int id = 0; id < Generator.scaled(10_000_000, scale); id++) {
      sinks.get(0).add(id + "|" + random.nextLong(blocks * SLOT));
    }
    for (int block = 0; block < blocks; block++) {
      long length = random.nextLong(SLOT / 2, SLOT + 1);
      long low = block * SLOT + random.nextLong(SLOT - length + 1);
      sinks.get(1).add(low + "|" + (low + length - 1) + "|" + Staff.word(random, 8, 16));
    }
  }
}
