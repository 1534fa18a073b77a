package dev.tagjoin.internal.hash;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import dev.tagjoin.testing.Specs;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of table against a plain map. */
class KeyTableTest {
  static Stream<Arguments> tables() {
    return Stream.of(
        wholes(DenseKeyTable.class, random -> random.nextLong(-3000, 3000)),
        wholes(DenseKeyTable.class, random -> Long.MAX_VALUE - random.nextLong(6000)),
        wholes(DenseKeyTable.class, random -> Long.MIN_VALUE + random.nextLong(6000)),
        wholes(LongKeyTable.class, random -> random.nextLong(-3000, 3000) << 40),
        wholes(LongKeyTable.class, random -> random.nextLong(-3000, 3000) ^ Long.MIN_VALUE),
        texts(ParsedKeyTable.class, random -> "" + random.nextInt(6000)),
        texts(
            ParsedKeyTable.class,
            random -> "" + random.nextInt(400) * LongMath.pow(10, random.nextInt(16))),
        parts(ParsedKeyTable.class, random -> random.nextLong(6000)),
        parts(ParsedKeyTable.class, random -> random.nextLong(128) << random.nextInt(57)),
        parts(BytesKeyTable.class, random -> random.nextLong(-3000, 3000)),
        texts(BytesKeyTable.class, random -> "0".repeat(random.nextInt(3)) + random.nextInt(2000)),
        texts(
            BytesKeyTable.class,
            random ->
                "x".repeat(random.nextInt(30))
                    + "\0".repeat(random.nextInt(3))
                    + "y".repeat(random.nextInt(40))));
  }

  private static Arguments wholes(Class<?> kind, Function<Random, Long> draw) {
    return Arguments.of(kind, draw, List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE));
  }

  private static Arguments texts(Class<?> kind, Function<Random, String> draw) {
    return Arguments.of(
        kind, draw, List.of("", "007", "-1", "1 ", "1:", "/1", "+1", "1".repeat(19), "1234567x9"));
  }

  /** Draws the keys of an extractor. The strangers are near misses of the key of 1, and others. */
  private static Arguments parts(Class<?> kind, Function<Random, Long> draw) {
    return Arguments.of(
        kind,
        draw.andThen(KeyTableTest::partOf),
        Stream.of("", "31", "15", "160001", "15011501", "1c8000000000000001", "13ff", "01", "1500")
            .map(hex -> new ByteKey(Slice.of(HexFormat.of().parseHex(hex))))
            .toList());
  }

  private static ByteKey partOf(long value) {
    ByteBuilder key = new ByteBuilder();
    KeyCodec.putLong(key, value);
    return new ByteKey(key.viewIn(new Slice()));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void equalKeysAndOnlyThoseShareANumber(
      Class<?> kind, Function<Random, Object> draw, List<Object> strangers) {
    Random random = new Random(1);
    List<Object> added = Stream.generate(() -> draw.apply(random)).limit(5000).toList();
    List<List<Object>> batches = Lists.partition(added, Batch.MAX_ROWS);
    KeySurvey survey = new KeySurvey();
    batches.forEach(batch -> survey.add(vector(batch), batch.size()));
    // Fewer rows than will come, so that a hash table has to grow.
    KeyTable table = survey.table(100, 100);

    Map<Object, Integer> numbers = add(table, batches);
    if (table.seal()) {
      numbers.replaceAll((key, number) -> renumbered(table, number));
      assertThat(renumbered(table, KeyTable.MISSING)).isEqualTo(KeyTable.MISSING);
    }

    assertThat(table).isInstanceOf(kind);
    assertThat(table.size()).isEqualTo(Set.copyOf(added).size());
    assertThat(new TreeSet<>(numbers.values()))
        .isEqualTo(ContiguousSet.closedOpen(0, table.size()));
    List<Object> sought =
        Stream.concat(strangers.stream(), Stream.generate(() -> draw.apply(random)))
            .limit(Batch.MAX_ROWS)
            .toList();
    int[] found = new int[sought.size()];
    table.finder().find(vector(sought), found.length, found);
    for (int row = 0; row < found.length; row++) {
      assertThat(found[row])
          .as("%s", sought.get(row))
          .isEqualTo(numbers.getOrDefault(sought.get(row), KeyTable.MISSING));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLargeTableAnswersAlikeWithItsFilterAndWithout(boolean ofText) {
    LongFunction<Object> key = number -> ofText ? "a long key " + number : (Object) (number << 30);
    List<List<Object>> batches =
        Lists.partition(LongStream.range(0, 50_000).mapToObj(key).toList(), Batch.MAX_ROWS);
    KeySurvey survey = new KeySurvey();
    batches.forEach(batch -> survey.add(vector(batch), batch.size()));
    KeyTable table = survey.table(50_000, 50_000);
    Map<Object, Integer> numbers = add(table, batches);
    KeyTable.Finder finder = table.finder();
    Random random = new Random(1);
    int[] found = new int[Batch.MAX_ROWS];

    // The filter comes after many misses, and goes with a batch that mostly hits.
    for (int batch = 0; batch < 60; batch++) {
      List<Object> sought =
          random
              .longs(found.length, 0, batch % 40 < 35 ? 1_000_000 : 60_000)
              .mapToObj(key)
              .toList();
      finder.find(vector(sought), found.length, found);
      assertThat(Ints.asList(found))
          .isEqualTo(
              sought.stream().map(each -> numbers.getOrDefault(each, KeyTable.MISSING)).toList());
    }
  }

  @Test
  void longKeysWithOneHashStayApart() {
    VectorBuilder alike = new VectorBuilder(Layout.BYTES);
    for (int number = 0; number < 3; number++) {
      // The last word is added to the hash, so it can cancel the first.
      byte[] key = new byte[2 * Long.BYTES];
      Words.putLong(key, 0, number);
      Words.putLong(key, Long.BYTES, -BytesKeyTable.hash(key, 0, key.length));
      assertThat(BytesKeyTable.hash(key, 0, key.length)).isZero();
      alike.add(Slice.of(key));
    }
    Vector keys = alike.build();
    KeyTable table = KeyTable.ofBytes();
    int[] numbers = new int[3];
    table.add(keys, 2, numbers);

    table.finder().find(keys, 3, numbers);

    assertThat(numbers).containsExactly(0, 1, KeyTable.MISSING);
  }

  private static int renumbered(KeyTable table, int provisional) {
    int[] numbers = {provisional};
    table.renumber(numbers, 0, 1);
    return numbers[0];
  }

  private static Map<Object, Integer> add(KeyTable table, List<List<Object>> batches) {
    Map<Object, Integer> all = new HashMap<>();
    int[] numbers = new int[Batch.MAX_ROWS];
    for (List<Object> batch : batches) {
      table.add(vector(batch), batch.size(), numbers);
      for (int row = 0; row < batch.size(); row++) {
        all.putIfAbsent(batch.get(row), numbers[row]);
      }
    }
    return all;
  }

  private static Vector vector(List<Object> keys) {
    if (keys.get(0) instanceof String) {
      return Specs.vector(keys);
    }
    if (keys.get(0) instanceof ByteKey) {
      VectorBuilder parts = new VectorBuilder(Layout.BYTES);
      keys.forEach(key -> parts.add(((ByteKey) key).slice()));
      return parts.build();
    }
    VectorBuilder vector = new VectorBuilder(Layout.WHOLE);
    keys.forEach(key -> vector.addLong((Long) key));
    return vector.build();
  }
}
