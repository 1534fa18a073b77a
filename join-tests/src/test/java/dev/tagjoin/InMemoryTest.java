package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.Codec;
import dev.tagjoin.source.KeyExtractor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sources and sinks without files, and the codec of Java records. */
class InMemoryTest {
  record Part(String name, Optional<Integer> size) {}

  record Whole(
      long id,
      char mark,
      List<Part> parts,
      Map<String, Set<Part>> index,
      Text note,
      Duration serializable,
      Object any) {}

  private static final Whole WHOLE =
      new Whole(
          -1,
          'ä',
          Arrays.asList(new Part("😀".repeat(40_000), Optional.of(3)), null),
          Map.of("a", Set.of(new Part(null, Optional.empty()))),
          new Text("x"),
          Duration.ofDays(2),
          Map.entry(new Part("p", null), 1.5f));

  @Test
  void aRecordsCodecGivesBackAnEqualRecord() throws IOException {
    Codec<Whole> codec = Codec.record(Whole.class);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    codec.write(WHOLE, new DataOutputStream(bytes));

    assertThat(codec.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()))))
        .isEqualTo(WHOLE);
  }

  @ParameterizedTest
  @EnumSource(names = "BUCKETED", mode = EnumSource.Mode.EXCLUDE)
  void joinsListsIntoAList(Strategy strategy) {
    Source<Integer> numbers =
        Source.of("numbers", IntStream.range(0, 3000).boxed().toList())
            .key(KeyExtractor.ofInt(n -> n % 1000 - 1));
    Source<Whole> wholes = Source.of("wholes", List.of(WHOLE)).key(KeyExtractor.ofLong(Whole::id));
    List<Map.Entry<Integer, Whole>> rows = new ArrayList<>();

    Join.inner(numbers, wholes)
        .strategy(strategy)
        .splitSize(2000)
        .select(row -> Map.entry(row.get(numbers), row.get(wholes)))
        .writeTo(Sink.collect(rows))
        .run();

    assertThat(rows)
        .containsExactlyInAnyOrder(
            Map.entry(0, WHOLE), Map.entry(1000, WHOLE), Map.entry(2000, WHOLE));
  }

  @Test
  void anEmptyListIsASourceAndAFailedJoinCollectsNothing() {
    Source<String> left = Source.of("left", List.of("a")).key(KeyExtractor.ofText(text -> text));
    Source<String> none =
        Source.<String>of("none", List.of()).key(KeyExtractor.ofText(text -> text));
    List<String> rows = new ArrayList<>();
    Join join = Join.left(left, none).select(row -> row.get(left)).writeTo(Sink.collect(rows));

    assertThatThrownBy(join.maxUnmatched(0)::run).isInstanceOf(CheckFailedException.class);
    assertThat(rows).isEmpty();
    join.maxUnmatched(1).run();
    assertThat(rows).containsExactly("a");
  }

  @Test
  void aCogroupOfOneSourceGroupsIt() {
    Source<String> words =
        Source.of("words", List.of("bb", "a", "ab", ""))
            .key(KeyExtractor.ofInt(word -> word.isEmpty() ? null : word.length()))
            .sortedBy(KeyExtractor.ofText(word -> word));
    List<String> groups = new ArrayList<>();

    JoinReport report =
        Join.cogroup(words)
            .reducers(2)
            .<String>writeTo(
                Sink.collect(groups),
                (rows, out) -> out.accept(rows.key() + String.join("+", rows.get(words))))
            .run();

    assertThat(groups).containsExactlyInAnyOrder("[1]a", "[2]ab+bb", "[null]");
    assertThat(report.inputs().get("words").matched()).isEqualTo(3);
    assertThat(report.toHtml() + report.toJson() + report).contains("words");
  }

  @Test
  void entriesListsAndSortedSetsAreRecordsToo() {
    List<Object> records =
        List.of(Map.entry(1, "a"), List.of(new Part("p", null)), new TreeSet<>(Set.of("b", "a")));
    Source<Object> source = Source.of("any", records).key(KeyExtractor.ofInt(any -> 0));
    List<Object> copies = new ArrayList<>();

    Join.cogroup(source)
        .writeTo(Sink.collect(copies), (rows, out) -> rows.get(source).forEach(out))
        .run();

    assertThat(copies)
        .containsExactlyInAnyOrderElementsOf(records)
        .hasAtLeastOneElementOfType(TreeSet.class);
  }
}
