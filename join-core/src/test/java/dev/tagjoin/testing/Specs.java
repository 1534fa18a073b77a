package dev.tagjoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.operator.io.NoOutput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.SourceReader;
import dev.tagjoin.internal.operator.join.JoinOperator;
import dev.tagjoin.internal.operator.join.Search;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.internal.step.Uniqueness;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Steps of a join for tests of the planner and the engine. Their sources are never read. */
public final class Specs {
  /** Leaves everything to the planner. */
  public static final Tuning AUTO =
      new Tuning(Strategy.AUTO, List.of(), Bloom.AUTO, true, List.of(), 0, 0, 0);

  private Specs() {}

  private record Unread() implements KeyedInput {
    @Override
    public RowType rowType() {
      return RowType.OPAQUE;
    }

    @Override
    public SourceReader read(List<KeyedInput> sources, Chunk chunk, TaskContext context) {
      throw new UnsupportedOperationException();
    }

    @Override
    public ResultTarget unmatched() {
      return NoOutput.INSTANCE;
    }
  }

  public static JoinSpec join(JoinType type, Search search) {
    return new JoinSpec(
        List.of(new SourceSpec("left", new Unread()), new SourceSpec("right", new Unread())),
        new JoinOperator(
            type,
            List.of(JoinOperator.isRequired(type, 0), JoinOperator.isRequired(type, 1)),
            search,
            null),
        null,
        KeyStyle.BARE_TEXT,
        new Checks(0, Checks.NO_LIMIT, Checks.NO_LIMIT, false, (setting, side, value) -> null),
        null,
        "");
  }

  /** The same join, in which this source's keys must not repeat. */
  public static JoinSpec unique(JoinSpec join, int source) {
    List<SourceSpec> sources = new ArrayList<>(join.sources());
    sources.set(source, sources.get(source).with(Uniqueness.ASKED));
    return new JoinSpec(sources, join.operator(), null, join.keyStyle(), join.checks(), null, "");
  }

  public static Slice bytes(Object text) {
    return Slice.of(text.toString().getBytes(UTF_8));
  }

  /** A vector of these texts and nulls. */
  public static Vector vector(List<? extends @Nullable Object> texts) {
    VectorBuilder vector = new VectorBuilder(Layout.BYTES);
    texts.forEach(text -> vector.add(text == null ? null : bytes(text)));
    return vector.build();
  }

  /** Any vector's first cells, in hexadecimal. */
  public static List<String> cells(Vector vector, int count) {
    return IntStream.range(0, count)
        .mapToObj(row -> vector.cell(row, new Slice()))
        .map(cell -> cell == null ? "null" : HexFormat.of().formatHex(cell.copy()))
        .toList();
  }

  /** Random values of one width, with or without nulls and repeats. */
  public static Vector random(Layout layout, int count, Random random) {
    VectorBuilder vector = new VectorBuilder(layout);
    int shift = random.nextInt(Long.SIZE);
    int longest = 1 << random.nextInt(9);
    boolean hasNulls = random.nextBoolean();
    int distinct = random.nextBoolean() ? 5 : Integer.MAX_VALUE;
    for (int row = 0; row < count; row++) {
      SplittableRandom value = new SplittableRandom(random.nextInt(distinct));
      if (hasNulls && random.nextInt(4) == 0) {
        vector.addNull();
      } else if (layout == Layout.BYTES) {
        byte[] bytes = new byte[value.nextInt(longest)];
        value.nextBytes(bytes);
        vector.add(Slice.of(bytes));
      } else {
        vector.addLong(
            layout == Layout.FLOAT ? value.nextLong() >>> Integer.SIZE : value.nextLong() >> shift);
      }
    }
    return vector.build();
  }
}
