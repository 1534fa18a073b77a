package dev.tagjoin.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/**
 * Runs the command line inside this JVM, apart from Spark's libraries, since a history is read many
 * times.
 */
abstract class LakeCalls extends WithSpark {
  private static final ClassLoader TAGJOIN = loader();

  // Compiling each of these small queries would take most of the suite's time.
  @BeforeAll
  static void interpret() {
    SPARK.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
    SPARK.sparkContext().setLogLevel("OFF");
  }

  @AfterAll
  static void compileAgain() {
    SPARK.conf().unset("spark.sql.codegen.factoryMode");
  }

  private static ClassLoader loader() {
    List<URL> jars = new ArrayList<>();
    try {
      for (String entry : System.getProperty("tagjoin.classpath").split(File.pathSeparator, -1)) {
        jars.add(new File(entry).toURI().toURL());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  /** Runs a command that must succeed, and gives its summary. */
  static String call(Object... arguments) throws ReflectiveOperationException {
    Method run =
        TAGJOIN
            .loadClass("dev.tagjoin.cli.Main")
            .getMethod("run", String[].class, OutputStream.class, PrintStream.class);
    String[] words =
        Stream.of(arguments)
            .flatMap(word -> word instanceof Object[] more ? Stream.of(more) : Stream.of(word))
            .map(Object::toString)
            .toArray(String[]::new);
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ClassLoader sparks = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(TAGJOIN);
    try {
      Object exitCode = run.invoke(null, words, err, new PrintStream(err, true, UTF_8));
      assertThat(exitCode).as("%s: %s", List.of(words), err.toString(UTF_8)).isEqualTo(0);
    } finally {
      Thread.currentThread().setContextClassLoader(sparks);
    }
    return err.toString(UTF_8);
  }

  /** Copies a table by a join that matches nothing. */
  static String copy(Path table, Object... options) throws Exception {
    return call("join", table, file("none.csv", "none\n"), "--on", "1", "--type", "anti", options);
  }

  /** A query's rows with their columns' names. */
  static List<String> json(String query) {
    return sql(
        "select to_json(struct(*), map('ignoreNullFields', 'false', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')) from ("
            + query
            + ")");
  }

  /** What tagjoin reads of a table. */
  static List<String> read(Path table, Object... options) throws Exception {
    Path out = fresh("out");
    copy(
        table,
        Stream.concat(Stream.of("--output-format", "parquet", "-o", out), Stream.of(options))
            .toArray());
    return json("select * from parquet.`" + out + "`");
  }
}
