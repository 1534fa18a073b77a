package dev.tagjoin.internal.operator.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.ColumnRows;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.KeyedColumns;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisjointVersionsTest {
  private static final long OPEN_END = 4;

  private record Version(long key, @Nullable Long start, @Nullable Long end) {
    long from() {
      return Objects.requireNonNullElse(start, -99L);
    }

    long to() {
      return end == null || end == OPEN_END ? 99 : end;
    }

    boolean overlaps(Version other) {
      return key == other.key && Math.max(from(), other.from()) < Math.min(to(), other.to());
    }
  }

  private static Vector vector(List<Version> rows, Function<Version, @Nullable Long> field) {
    VectorBuilder vector = new VectorBuilder(Layout.WHOLE);
    for (Version row : rows) {
      Long value = field.apply(row);
      if (value == null) {
        vector.addNull();
      } else {
        vector.addLong(value);
      }
    }
    return vector.build();
  }

  private static boolean isProved(List<Version> versions, boolean isIndexed) throws IOException {
    RowType bounds = RowType.of(List.of(Layout.WHOLE, Layout.WHOLE));
    ColumnRows rows = new ColumnRows(new KeyedColumns(Layout.WHOLE, false, bounds), 0);
    for (List<Version> some : Lists.partition(versions, Batch.MAX_ROWS)) {
      Batch batch = new Batch(3);
      batch.size = some.size();
      batch.columns[0] = vector(some, Version::key);
      batch.columns[1] = vector(some, Version::start);
      batch.columns[2] = vector(some, Version::end);
      rows.held().add(batch);
    }
    rows.held().seal();
    Supplier<RowStore[]> views = () -> new RowStore[] {rows.new View()};
    KeyIndex index = KeyIndex.of(views.get(), new int[] {isIndexed ? versions.size() : 0});
    return new DisjointVersions(List.of(0, 1), OPEN_END)
        .holds(() -> new BuildSide(views.get(), index, null), versions.size());
  }

  private static boolean isSound(List<Version> versions) {
    for (int index = 0; index < versions.size(); index++) {
      Version one = versions.get(index);
      if (one.to() < one.from() || versions.subList(0, index).stream().anyMatch(one::overlaps)) {
        return false;
      }
    }
    return true;
  }

  @Test
  void itAgreesWithAComparisonOfAllPairs() throws IOException {
    Random random = new Random(1);
    int sound = 0;
    for (int round = 0; round < 3000; round++) {
      List<Version> versions = new ArrayList<>();
      for (int count = random.nextInt(6); count > 0; count--) {
        long start = random.nextInt(-6, 7);
        versions.add(
            new Version(
                random.nextInt(2),
                random.nextInt(8) == 0 ? null : start,
                random.nextInt(8) == 0 ? null : start + Math.floorDiv(random.nextInt(-1, 16), 4)));
      }
      boolean isIndexed = versions.stream().map(Version::key).distinct().count() < versions.size();
      assertThat(isProved(versions, isIndexed)).as("%s", versions).isEqualTo(isSound(versions));
      sound += isSound(versions) ? 1 : 0;
    }
    assertThat(sound).isBetween(1000, 2500);
  }

  private static List<Version> chains(int keys, int length) {
    List<Version> versions = new ArrayList<>();
    LongStream.range(0, (long) keys * length)
        .forEach(row -> versions.add(new Version(row / length, 10 + row, 11 + row)));
    return versions;
  }

  @ParameterizedTest
  @CsvSource({"600000, 1", "200000, 3", "3, 10000"})
  void oneFaultShowsAtEitherEndOfManyVersions(int keys, int length) throws IOException {
    List<Version> versions = chains(keys, length);
    Collections.shuffle(versions.subList(1, versions.size() - 1), new Random(1));
    assertThat(isProved(versions, length > 1)).isTrue();

    for (int place : List.of(0, versions.size() - 1)) {
      Version old = versions.get(place);
      versions.set(
          place, length > 1 ? new Version(old.key, null, null) : new Version(old.key, 9L, 8L));
      assertThat(isProved(versions, length > 1)).isFalse();
      versions.set(place, old);
    }
  }

  @Test
  void aKeyWithVeryManyVersionsIsLeftToTheCheck() throws IOException {
    assertThat(isProved(chains(1, DisjointVersions.MOST_VERSIONS), true)).isTrue();
    assertThat(isProved(chains(1, DisjointVersions.MOST_VERSIONS + 1), true)).isFalse();
  }
}
