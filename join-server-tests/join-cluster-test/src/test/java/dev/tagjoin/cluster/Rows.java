package dev.tagjoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.util.List;

/** AssertJ's own comparison in any order is quadratic, and would print every row. */
public final class Rows {
  private Rows() {}

  public static void assertSameRows(List<String> actual, List<String> expected) {
    Multiset<String> got = HashMultiset.create(actual);
    Multiset<String> wanted = HashMultiset.create(expected);
    assertThat(Multisets.difference(wanted, got).stream().limit(5)).as("missing rows").isEmpty();
    assertThat(Multisets.difference(got, wanted).stream().limit(5)).as("extra rows").isEmpty();
  }
}
