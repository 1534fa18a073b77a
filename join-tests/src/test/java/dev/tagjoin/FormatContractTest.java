package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.Strategy;
import dev.tagjoin.source.Codec;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.db.DBConfiguration;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.apache.hadoop.mapreduce.lib.db.DataDrivenDBInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.security.token.Token;
import org.junit.jupiter.api.Test;

/** What Hadoop promises to a format holds inside a join. */
class FormatContractTest extends InWorkspace {
  private static final Text SECRET = new Text("secret");
  private static final Text TOKEN = new Text("token");

  /** Fails unless its tasks see what its setup and its own listing gave the job. */
  private static final class Demanding extends TextInputFormat {
    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
      job.getConfiguration().set("made.with.splits", "yes");
      return super.getSplits(job);
    }

    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      assertThat(task.getConfiguration().get("made.with.splits")).isEqualTo("yes");
      assertThat(task.getCredentials().getSecretKey(SECRET)).containsExactly(7);
      return super.createRecordReader(split, task);
    }
  }

  private Source<String> lines(String name, String content) {
    return Source.<String>lines(name, work.file(content), line -> line)
        .key((line, key) -> key.putText(line));
  }

  private Source<String> demanding() {
    return Source.<LongWritable, Text, String>format(
            "left", Demanding::new, (offset, line) -> line.toString(), FormatContractTest.TEXT)
        .addPath(work.file("a\nb\n"))
        .configure(job -> job.getCredentials().addSecretKey(SECRET, new byte[] {7}))
        .key((line, key) -> key.putText(line));
  }

  private static final Codec<String> TEXT =
      new Codec<>() {
        @Override
        public void write(String value, DataOutput out) throws IOException {
          out.writeUTF(value);
        }

        @Override
        public String read(DataInput in) throws IOException {
          return in.readUTF();
        }
      };

  @Test
  void aReaderSeesItsCredentialsAndTheSettingsMadeWithItsSplits() {
    Source<String> left = demanding();
    JobConf callers = new JobConf();

    Join.inner(left, lines("right", "b\n"))
        .select(row -> row.get(left))
        .writeTo(Sink.lines(work.path("out")))
        .run(callers);

    assertThat(Workspace.lines(work.path("out"), 0)).containsExactly("b");
    assertThat(callers.getCredentials().numberOfSecretKeys()).isZero();
  }

  @Test
  void theJobGetsTheCredentialsAndCacheFilesOfTheCallerTheSourcesAndTheSink() {
    JobConf callers = new JobConf();
    callers.set("mapreduce.job.cache.files", "file:/callers");
    callers.getCredentials().addSecretKey(new Text("callers"), new byte[1]);
    Source<String> left =
        demanding().configure(job -> job.addCacheFile(URI.create("file:/sources")));
    Sink<Map.Entry<? extends String, ? extends String>> sink =
        Sink.<String, String>format(work.path("out"), TextOutputFormat::new)
            .configure(job -> job.addCacheFile(URI.create("file:/sinks")))
            .configure(job -> job.getCredentials().addToken(TOKEN, new Token<>()));

    Job job =
        Join.inner(left, lines("right", "b\n"))
            .select(row -> Map.entry("", ""))
            .writeTo(sink)
            .job(callers);

    assertThat(job.getCredentials().getAllSecretKeys()).containsOnly(SECRET, new Text("callers"));
    assertThat(job.getCredentials().getTokenMap()).containsOnlyKeys(TOKEN);
    assertThat(job.getConfiguration().getStrings("mapreduce.job.cache.files"))
        .containsExactly("file:/callers", "file:/sources", "file:/sinks");
    assertThat(callers.getCredentials().numberOfTokens()).isZero();
  }

  /** A row of the database. */
  public static final class Id implements DBWritable {
    private int value;

    @Override
    public void readFields(ResultSet row) throws SQLException {
      value = row.getInt(1);
    }

    @Override
    public void write(PreparedStatement statement) throws SQLException {
      statement.setInt(1, value);
    }
  }

  /** DuckDB's driver refuses the isolation level that Hadoop asks for. */
  private static final class Ids extends DataDrivenDBInputFormat<Id> {
    @Override
    public Connection createConnection() {
      try {
        Connection database = getDBConf().getConnection();
        database.setAutoCommit(false);
        return database;
      } catch (ClassNotFoundException | SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @Test
  void eachSplitOfADatabaseGetsAMapper() throws SQLException {
    String url = "jdbc:duckdb:" + Workspace.local(work.path("ids.db"));
    try (Connection database = DriverManager.getConnection(url);
        Statement statement = database.createStatement()) {
      statement.execute("create table ids as select range::int as id from range(400)");
    }
    Source<String> ids =
        Source.<LongWritable, Id, String>format(
                "ids", Ids::new, (number, id) -> Integer.toString(id.value), TEXT)
            .configure(
                job -> {
                  DBConfiguration.configureDB(
                      job.getConfiguration(), "org.duckdb.DuckDBDriver", url);
                  DataDrivenDBInputFormat.setInput(job, Id.class, "ids", null, "id", "id");
                  job.getConfiguration().setInt("mapreduce.job.maps", 4);
                })
            .key((id, key) -> key.putText(id));

    Join.left(ids, lines("right", "7\n"))
        .select(row -> row.get(ids))
        .writeTo(Sink.lines(work.path("out")))
        .strategy(Strategy.BROADCAST)
        .run();

    assertThat(Workspace.lines(work.path("out"), 0)).hasSize(400).doesNotHaveDuplicates();
    assertThat(Workspace.names(work.path("out")))
        .filteredOn(name -> name.startsWith("part-m"))
        .allMatch(name -> Workspace.read(work.path("out/" + name)).lines().count() <= 100);
  }
}
