package dev.tagjoin.key;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.io.RawComparator;

/** Holds the raw comparators and the partitioner against the decoded keys. */
class KeyOrderTest {
  private static final List<Comparator<Object>> ORDERS =
      List.of(
          Comparator.comparing(part -> (Long) part),
          Comparator.comparing(part -> ((String) part).codePoints().toArray(), Arrays::compare),
          Comparator.comparing(part -> (byte[]) part, Arrays::compareUnsigned),
          Comparator.comparing(part -> (BigDecimal) part));

  /** Two keys of the same types, which often share their first parts. */
  record Pair(List<Integer> types, List<Boolean> descending, List<Object> a, List<Object> b) {
    int expectedOrder() {
      for (int i = 0; i < types.size(); i++) {
        int order =
            Integer.signum(
                Comparator.nullsFirst(ORDERS.get(types.get(i))).compare(a.get(i), b.get(i)));
        if (order != 0) {
          return descending.get(i) ? -order : order;
        }
      }
      return 0;
    }

    KeyWriter write(List<Object> parts) {
      KeyWriter key = new KeyWriter();
      for (int i = 0; i < parts.size(); i++) {
        Object part = parts.get(i);
        if (descending.get(i)) {
          key.reverseOrder();
        }
        switch (part == null ? -1 : types.get(i)) {
          case 0 -> key.putLong((Long) part);
          case 1 -> key.putText((String) part);
          case 2 -> key.putBytes((byte[]) part);
          case 3 -> key.putDecimal((BigDecimal) part);
          default -> key.putNull();
        }
        if (descending.get(i)) {
          key.reverseOrder();
        }
      }
      return key;
    }
  }

  @Provide
  Arbitrary<Pair> pairs() {
    return Arbitraries.longs()
        .map(
            seed -> {
              Random random = new Random(seed);
              Pair pair =
                  new Pair(
                      new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
              for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
                int type = random.nextInt(4);
                pair.types().add(type);
                pair.descending().add(random.nextInt(4) == 0);
                pair.a().add(part(type, random));
                pair.b()
                    .add(random.nextBoolean() ? Iterables.getLast(pair.a()) : part(type, random));
              }
              return pair;
            });
  }

  private static Object part(int type, Random random) {
    int[] letters = {0, 1, 2, 'a', 'b', 0xE9, 0xFFFD, 0x1F600};
    int[] text =
        random
            .ints(random.nextInt(20) == 0 ? 200 : random.nextInt(4), 0, letters.length)
            .map(i -> letters[i])
            .toArray();
    long number = random.nextLong() >> random.nextInt(64);
    return random.nextInt(10) == 0
        ? null
        : switch (type) {
          case 0 -> (Object) number;
          case 1 -> new String(text, 0, text.length);
          case 2 -> Bytes.toArray(Ints.asList(text));
          default ->
              BigDecimal.valueOf(number, random.nextInt(600) >> random.nextInt(10))
                  .scaleByPowerOfTen(random.nextInt(4));
        };
  }

  private static byte[] stored(TaggedKey key, int padding) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(new byte[padding]);
    key.write(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  private static int compareRaw(RawComparator<TaggedKey> comparator, TaggedKey a, TaggedKey b)
      throws IOException {
    byte[] first = stored(a, 3);
    byte[] second = stored(b, 0);
    int order =
        Integer.signum(comparator.compare(first, 3, first.length - 3, second, 0, second.length));
    assertThat(Integer.signum(comparator.compare(a, b))).isEqualTo(order);
    return order;
  }

  @Property(seed = "1", tries = 3000)
  void sortsByKeyThenTagAndGroupsByKey(
      @ForAll("pairs") Pair pair,
      @ForAll @IntRange(max = 2) int aTag,
      @ForAll @IntRange(max = 2) int bTag)
      throws IOException {
    TaggedKey a = new TaggedKey().set(pair.write(pair.a()), aTag);
    TaggedKey b = new TaggedKey().set(pair.write(pair.b()), bTag);
    int byKey = pair.expectedOrder();

    assertThat(compareRaw(new GroupingComparator(), a, b)).isEqualTo(byKey);
    assertThat(compareRaw(new SortComparator(), a, b))
        .isEqualTo(byKey != 0 ? byKey : Integer.compare(aTag, bTag));
    if (byKey == 0) {
      KeyPartitioner<Object> partitioner = new KeyPartitioner<>();
      assertThat(partitioner.getPartition(a, "", 997))
          .isEqualTo(partitioner.getPartition(b, "", 997))
          .isBetween(0, 996);
    }
  }

  @Property(seed = "2", tries = 1000)
  void sortPartOrdersRowsWithinAKey(@ForAll("pairs") Pair pair) throws IOException {
    KeyWriter key = new KeyWriter().putText("k");
    TaggedKey a = new TaggedKey().set(key, 1).setSortPart(pair.write(pair.a()));
    TaggedKey b = new TaggedKey().set(key, 1).setSortPart(pair.write(pair.b()));

    assertThat(compareRaw(new SortComparator(), a, b)).isEqualTo(pair.expectedOrder());
    assertThat(compareRaw(new GroupingComparator(), a, b)).isZero();
  }

  @Property(seed = "3", tries = 1000)
  void survivesSerialization(@ForAll("pairs") Pair pair) throws IOException {
    TaggedKey key =
        new TaggedKey().set(pair.write(pair.a()), 127).setSortPart(pair.write(pair.b()));
    TaggedKey read = new TaggedKey();
    read.readFields(new DataInputStream(new ByteArrayInputStream(stored(key, 0))));

    assertThat(read).isEqualTo(key);
    assertThat(read.tag()).isEqualTo(127);
    assertThat(new Pair(pair.types(), pair.descending(), pair.a(), read.parts()).expectedOrder())
        .isZero();
  }

  @Example
  void tagCostsOneByte() throws IOException {
    assertThat(stored(new TaggedKey().set(new byte[] {7, 8}, 0, 2, 5), 0))
        .containsExactly(2, 7, 8, 5);
  }
}
