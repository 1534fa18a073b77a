package dev.tagjoin.bench.data;

import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;

/** 5 M people in 1 M towns, of which 0.9 M are listed, with accents and commas in the fields. */
final class Residents implements Generator {
  private static final String ACCENTS = "áçèéíñöøüłš";

  @Override
  public List<Relation> relations() {
    return List.of(
        new Relation("people", "id", "name", "street", "town"),
        new Relation("towns", "town_id", "town_name", "district"));
  }

  @Override
  public void generate(double scale, List<? extends RowSink> sinks) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    int towns = Generator.scaled(1_000_000, scale);
    for (int id = 0; id < Generator.scaled(5_000_000, scale); id++) {
      String name = word(random) + ", " + word(random);
      String street = word(random) + " " + random.nextInt(1, 200);
      sinks.get(0).add(id + "|" + name + "|" + street + "|" + random.nextInt(towns));
    }
    for (int id = 0; id < towns; id++) {
      if (id % 10 != 9) {
        sinks.get(1).add(id + "|" + word(random) + "|" + word(random) + ", " + word(random));
      }
    }
  }

  private static String word(SplittableRandom random) {
    StringBuilder word = new StringBuilder(Staff.word(random, 4, 9));
    return word.insert(
            random.nextInt(1, word.length()), ACCENTS.charAt(random.nextInt(ACCENTS.length())))
        .toString();
  }
}
