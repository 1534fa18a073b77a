package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.key.GroupingComparator;
import dev.tagjoin.key.KeyPartitioner;
import dev.tagjoin.key.SortComparator;
import dev.tagjoin.key.TaggedKey;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.testing.InWorkspace;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The engine's shuffles are built from the classes that users build their own jobs from. */
class FrameworkShuffleTest extends InWorkspace {
  private TableJoin oneHotKey(Strategy strategy) {
    String rows =
        IntStream.range(0, 700)
            .mapToObj(row -> "hot," + row)
            .collect(Collectors.joining("\n", "k,v\n", "\n"));
    return TableJoin.of(JoinType.INNER, table(rows), table("k,w\nhot,1\n"))
        .strategy(strategy)
        .reducers(7)
        .hotKey("hot");
  }

  @ParameterizedTest
  @EnumSource(names = {"PACKED", "SORTED"})
  void aJobUsesThePublicKeyPartitionerAndComparators(Strategy strategy) throws Exception {
    Job job = oneHotKey(strategy).writeTo(TableSink.folder(work.fresh())).job(new Configuration());

    assertThat(job.getMapOutputKeyClass()).isEqualTo(TaggedKey.class);
    assertThat(job.getPartitionerClass()).isEqualTo(KeyPartitioner.class);
    assertThat(job.getSortComparator()).isInstanceOf(SortComparator.class);
    assertThat(job.getGroupingComparator()).isInstanceOf(GroupingComparator.class);
  }

  @ParameterizedTest
  @EnumSource(names = {"PACKED", "SORTED"})
  void thePartitionerGivesEachShardOfAHotKeyItsOwnReducer(Strategy strategy) {
    assertThat(report(oneHotKey(strategy)).reducerInputRows()).hasSize(7).containsOnly(101L);
  }
}
