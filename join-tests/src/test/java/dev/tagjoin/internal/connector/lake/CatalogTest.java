package dev.tagjoin.internal.connector.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import com.google.common.base.Throwables;
import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.RestCatalog;
import dev.tagjoin.testing.WithLakes;
import java.io.StringWriter;
import java.util.Base64;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class CatalogTest extends WithLakes {
  private static final String SECRET = "s3cr3t-T0KEN";

  private final Logger root = (Logger) LoggerFactory.getLogger("ROOT");
  private final Level level = root.getLevel();
  private final ListAppender<ILoggingEvent> log = new ListAppender<>();

  @BeforeEach
  void listen() {
    log.start();
    root.addAppender(log);
    root.setLevel(Level.INFO);
  }

  @AfterEach
  void noSecretIsLogged() {
    root.setLevel(level);
    root.detachAppender(log);
    assertThat(log.list)
        .isNotEmpty()
        .extracting(
            event ->
                event.getFormattedMessage()
                    + ThrowableProxyUtil.asString(event.getThrowableProxy()))
        .noneMatch(line -> line.contains(SECRET));
  }

  private Map<String, String> jdbc() {
    return Map.of(
        "type",
        "jdbc",
        "name",
        "shop",
        "uri",
        "jdbc:sqlite:" + work.path("catalog.db"),
        "warehouse",
        work.path("warehouse").toString(),
        "jdbc.password",
        SECRET);
  }

  private JdbcCatalog backend() {
    return (JdbcCatalog) CatalogUtil.buildIcebergCatalog("shop", jdbc(), new Configuration());
  }

  private void writeAndRead(Map<String, String> catalog) throws Exception {
    assertThatThrownBy(() -> read(Table.iceberg("db.t", catalog)))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("does not exist");
    copy("k,day 1,mon 2,tue").writeTo(TableSink.iceberg("db.t", catalog).partitionBy("day")).run();
    copy("k,day 3,tue").writeTo(TableSink.iceberg("db.t", catalog)).overwritePartitions().run();
    TableJoin doubling =
        copy(Table.iceberg("db.t", catalog)).writeTo(TableSink.iceberg("db.t", catalog)).append();
    JoinReport report = doubling.run();
    assertThat(read(Table.iceberg("db.t", catalog))).isEqualTo("k,day 1,mon 1,mon 3,tue 3,tue");

    StringWriter settings = new StringWriter();
    try (Job job =
        copy(Table.iceberg("db.t", catalog))
            .writeTo(TableSink.folder(work.fresh()))
            .job(new Configuration())) {
      job.getConfiguration().writeXml(settings);
      settings.write(
          new String(
              Base64.getDecoder().decode(job.getConfiguration().getRaw("tagjoin.task")), UTF_8));
    }
    assertThat(
            report
                + report.toJson()
                + report.toHtml()
                + doubling.explain(new Configuration())
                + settings)
        .doesNotContain(SECRET);
  }

  @Test
  void hadoop() throws Exception {
    writeAndRead(
        Map.of(
            "type", "hadoop", "warehouse", work.path("warehouse").toString(), "password", SECRET));
    assertThat(IcebergTable.at(work.path("warehouse/db/t")).table().snapshots()).hasSize(3);
  }

  @Test
  void jdbcOnSqlite() throws Exception {
    writeAndRead(jdbc());
    try (JdbcCatalog catalog = backend()) {
      assertThat(catalog.loadTable(TableIdentifier.of("db", "t")).snapshots()).hasSize(3);
    }
    assertThatThrownBy(() -> read(work.path("warehouse/db/t")))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("iceberg:DB.TABLE");
  }

  @Test
  void rest() throws Exception {
    try (JdbcCatalog backend = backend();
        RestCatalog server = new RestCatalog(backend, SECRET)) {
      backend.createNamespace(Namespace.of("db"));
      writeAndRead(Map.of("type", "rest", "uri", server.uri(), "token", SECRET));
      assertThat(backend.loadTable(TableIdentifier.of("db", "t")).snapshots()).hasSize(3);
      assertFailsDiscreetly(
          Map.of("type", "rest", "uri", server.uri(), "token", SECRET + "-old"), "Not authorized");
    }
  }

  @Test
  void errorsHideSecrets() {
    copy("k 1").writeTo(TableSink.iceberg("db.t", jdbc())).run();
    assertFailsDiscreetly(
        Map.of("type", "jdbc", "warehouse", "w", "uri", "jdbc:none:db?user=me&password=" + SECRET),
        "No suitable driver");
    assertFailsDiscreetly(Map.of("type", "hive", "token", SECRET), "HADOOP_CLASSPATH");
    assertFailsDiscreetly(Map.of("token", SECRET), "type");
  }

  private void assertFailsDiscreetly(Map<String, String> catalog, String reason) {
    assertThatThrownBy(() -> read(Table.iceberg("db.t", catalog)))
        .isInstanceOf(JoinException.class)
        .hasMessageContaining(reason)
        .extracting(Throwables::getStackTraceAsString)
        .asString()
        .doesNotContain(SECRET);
  }
}
