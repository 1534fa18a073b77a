package dev.tagjoin.cli;

import dev.tagjoin.PairSettings;
import dev.tagjoin.RunSettings;
import dev.tagjoin.Table;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Skew;
import dev.tagjoin.option.Strategy;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that change how a join runs, and never its rows. */
final class TuningOptions {
  enum Side {
    LEFT,
    RIGHT
  }

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      description = "auto, sorted, packed, broadcast or bucketed (auto).")
  private Strategy strategy = Strategy.AUTO;

  @Option(
      names = "--primary",
      paramLabel = "SIDE",
      description = "The side that is held: left or right (the smaller).")
  private @Nullable Side primary;

  @Option(
      names = "--bloom",
      paramLabel = "WHEN",
      description = "Prune rows that cannot match: auto, on or off (auto).")
  private Bloom bloom = Bloom.AUTO;

  @Option(
      names = "--skew",
      paramLabel = "WHEN",
      description = "Find hot keys and spread them: auto or off (auto).")
  private Skew skew = Skew.AUTO;

  @Option(names = "--reducers", paramLabel = "N", description = "The number of reducers.")
  private @Nullable Integer reducers;

  @Option(
      names = "--split-size",
      paramLabel = "BYTES",
      converter = Converters.ToBytes.class,
      description = "The input of one map task; takes k, m, g.")
  private @Nullable Long splitSize;

  @Option(
      names = "--memory",
      paramLabel = "BYTES",
      converter = Converters.ToBytes.class,
      description = "Held rows in one task, beyond which they spill.")
  private @Nullable Long memory;

  @Option(
      names = "--tmp-dir",
      paramLabel = "FOLDER",
      converter = Converters.ToPath.class,
      description = "Where scratch files go.")
  private @Nullable Path tmpDir;

  /** Applies the choice of a side to the join's last step, whose left table comes first. */
  void applyPrimary(PairSettings<?> join, List<Table> tables) {
    if (primary != null) {
      join.primary(
          (primary == Side.LEFT ? tables.subList(0, 1) : tables.subList(1, tables.size()))
              .toArray(Table[]::new));
    }
  }

  void apply(RunSettings<?> join) {
    join.strategy(strategy).bloom(bloom).skew(skew);
    Optional.ofNullable(reducers).ifPresent(join::reducers);
    Optional.ofNullable(splitSize).ifPresent(join::splitSize);
    Optional.ofNullable(memory).ifPresent(join::memory);
    Optional.ofNullable(tmpDir).ifPresent(join::tmpDir);
  }
}
