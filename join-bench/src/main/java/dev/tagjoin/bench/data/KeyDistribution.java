package dev.tagjoin.bench.data;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Draws the location of an employee. Locations are numbered from 0. */
interface KeyDistribution {
  int draw(SplittableRandom random);

  static KeyDistribution uniform(int locations) {
    return random -> random.nextInt(locations);
  }

  static KeyDistribution onePercentListed(int locations) {
    return uniform(Math.multiplyExact(locations, 100));
  }

  static KeyDistribution halfOnOneKey(int locations) {
    return random -> random.nextBoolean() ? locations / 2 : random.nextInt(locations);
  }

  /** Zipf's law with exponent 1. */
  static KeyDistribution zipf(int locations) {
    double[] cumulative = new double[locations];
    Arrays.setAll(cumulative, rank -> 1.0 / (rank + 1));
    for (int rank = 1; rank < locations; rank++) {
      cumulative[rank] += cumulative[rank - 1];
    }
    return random -> {
      int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[locations - 1]));
      int rank = found < 0 ? -found - 1 : found;
      // Counting down keeps the frequent keys as long as the others.
      return locations - 1 - rank;
    };
  }
}
