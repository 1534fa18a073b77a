package dev.tagjoin.internal.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** Runs joins in a copy of the library that finds only the services of its core. */
class MissingArtifactsTest extends InWorkspace {
  private static final class CoreAlone extends ClassLoader {
    CoreAlone() {
      super(MissingArtifactsTest.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      Class<?> known =
          name.startsWith("dev.tagjoin.") ? findLoadedClass(name) : super.loadClass(name, resolve);
      if (known != null) {
        return known;
      }
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = in.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      List<URL> all = Collections.list(super.getResources(name));
      all.removeIf(url -> name.contains("dev.tagjoin") && !url.getPath().contains("join-core"));
      return Collections.enumeration(all);
    }
  }

  /** Copies one path over another, and returns what stopped that. */
  public static final class Copy implements BinaryOperator<String> {
    @Override
    public String apply(String from, String to) {
      Table table = Table.at(new Path(from)).key("1");
      try {
        TableJoin.of(JoinType.SEMI, table, table.copy())
            .overwriteAll()
            .writeTo(TableSink.folder(new Path(to)))
            .run();
        return "";
      } catch (InvalidJoinException refused) {
        return String.valueOf(refused.getMessage());
      }
    }
  }

  @Test
  @SuppressWarnings("unchecked")
  void whatNeedsAnArtifactIsRecognizedAndRefusedByItsName() throws Exception {
    BinaryOperator<String> copy =
        (BinaryOperator<String>)
            new CoreAlone().loadClass(Copy.class.getName()).getConstructor().newInstance();
    String text = work.file("k\n1\n").toString();

    for (FileFormat format : List.of(FileFormat.PARQUET, FileFormat.ORC, FileFormat.AVRO)) {
      Path withoutSuffix = work.fresh();
      inner("k\n1\n", "k\n1\n").writeTo(TableSink.file(withoutSuffix).format(format)).run();
      String name = Display.name(format);
      assertThat(copy.apply(withoutSuffix.toString(), work.fresh().toString()))
          .contains("needs dev.tagjoin:join-" + name);
      assertThat(copy.apply(text, work.path("out." + name).toString()))
          .contains("needs dev.tagjoin:join-" + name);
    }
    Map<String, Path> logs =
        Map.of(
            "iceberg",
            work.file("iceberg/metadata/v1.metadata.json", "{}"),
            "delta",
            work.file("delta/_delta_log/0.json", "{}"));
    logs.forEach(
        (kind, log) -> {
          String table = work.path(kind).toString();
          assertThat(copy.apply(table, work.fresh().toString()))
              .contains("needs dev.tagjoin:join-" + kind);
          assertThat(copy.apply(text, table)).contains("needs dev.tagjoin:join-" + kind);
          assertThat(Workspace.read(log)).isEqualTo("{}");
        });
  }
}
