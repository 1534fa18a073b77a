package dev.tagjoin.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.JobFolders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class CensusJobTest extends InWorkspace {
  @Test
  void tasksFindWhatTheClientWould() throws IOException {
    work.file("json/a.jsonl", "{\"k\":1}\n".repeat(500));
    work.file("json/b.jsonl", "{\"k\":2}\n".repeat(500) + "{\"k\":2.5,\"late\":true}\n");
    Configuration conf = new Configuration();
    conf.setLong(CensusJob.CLIENT_BYTES, 0);
    TableJoin join =
        TableJoin.of(
            JoinType.INNER,
            Table.at(work.path("json")).key("k"),
            table("k,n\n2.5,7\n").inferTypes());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Set<String> folders = JobFolders.watch(conf);

    join.writeTo(TableSink.stream(out).format(FileFormat.JSONL)).run(conf);

    assertThat(folders).contains("census");
    assertThat(out.toString(UTF_8)).isEqualTo("{\"k\":2.5,\"late\":true,\"n\":7}\n");
  }
}
