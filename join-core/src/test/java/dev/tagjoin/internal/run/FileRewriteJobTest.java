package dev.tagjoin.internal.run;

import static dev.tagjoin.testing.IcebergTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.internal.connector.lake.FileRewrite;
import dev.tagjoin.internal.context.Census;
import dev.tagjoin.internal.hadoop.Platform;
import dev.tagjoin.internal.hadoop.embedded.EmbeddedPlatform;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.WithLakes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class FileRewriteJobTest extends WithLakes {
  @Test
  void tasksRewriteTheTouchedFilesAsTheClientWould() throws IOException {
    IcebergTable ice = IcebergTable.create(work.fresh(), 1);
    ice.append(row(1, "a"), row(2, "a"));
    ice.append(row(3, "a"), row(4, "a"));
    Configuration conf = new Configuration();
    conf.setLong(Census.Runner.CLIENT_BYTES, 0);
    List<Census<?>> jobs = new ArrayList<>();

    try (Platform platform = EmbeddedPlatform.unlessOnCluster(conf).orElseThrow()) {
      Census.Runner.CURRENT.set(
          (census, chunks, paths) -> {
            jobs.add(census);
            return new CensusJob(platform).run(census, chunks, paths);
          });
      TableJoin.apply(ice.input().key("k"), table("k,v\n1,b\n4,b\n"))
          .writeTo(TableSink.folder(ice.folder()))
          .overwrite()
          .run(conf);
    }

    assertThat(jobs).hasAtLeastOneElementOfType(FileRewrite.class);
    assertThat(read(ice.input())).isEqualTo("k,v 1,b 2,a 3,a 4,b");
  }
}
