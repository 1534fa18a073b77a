package dev.tagjoin.internal.run;

import static dev.tagjoin.testing.IcebergTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.JobFolders;
import dev.tagjoin.testing.WithLakes;
import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class FileRewriteJobTest extends WithLakes {
  @Test
  void tasksRewriteTheTouchedFilesAsTheClientWould() throws IOException {
    IcebergTable ice = IcebergTable.create(work.fresh(), 1);
    ice.append(row(1, "a"), row(2, "a"));
    ice.append(row(3, "a"), row(4, "a"));
    Configuration conf = new Configuration();
    conf.setLong(CensusJob.CLIENT_BYTES, 0);
    Set<String> folders = JobFolders.watch(conf);

    TableJoin.apply(ice.input().key("k"), table("k,v\n1,b\n4,b\n"))
        .writeTo(TableSink.folder(ice.folder()))
        .overwrite()
        .run(conf);

    assertThat(folders).contains("census");
    assertThat(read(ice.input())).isEqualTo("k,v 1,b 2,a 3,a 4,b");
  }
}
