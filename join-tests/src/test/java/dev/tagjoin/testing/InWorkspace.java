package dev.tagjoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.RunSettings;
import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSettings;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.JoinReport;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder, and short ways to run a table join. */
public abstract class InWorkspace {
  protected Workspace work;

  @BeforeEach
  void createWorkspace(@TempDir File root) {
    work = new Workspace(root);
  }

  protected Table table(String content) {
    return Table.at(work.file(content)).key("k");
  }

  protected TableJoin inner(String left, String right) {
    return TableJoin.of(JoinType.INNER, table(left), table(right));
  }

  protected static <B extends RunSettings<B> & TableSettings<B>> String text(B join) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    join.writeTo(TableSink.stream(out)).run();
    return out.toString(UTF_8);
  }

  /** The header, then the rows in sorted order. */
  protected static <B extends RunSettings<B> & TableSettings<B>> List<String> lines(B join) {
    List<String> lines = new ArrayList<>(text(join).lines().toList());
    Collections.sort(lines.subList(Math.min(1, lines.size()), lines.size()));
    return lines;
  }

  protected <B extends RunSettings<B> & TableSettings<B>> JoinReport report(B join) {
    return join.writeTo(TableSink.folder(work.fresh())).run();
  }

  /** A table with the columns k and v, where v is the row's number. */
  protected static String rows(int count, IntFunction<Object> key) {
    return IntStream.range(0, count)
        .mapToObj(row -> key.apply(row) + "," + row + "\n")
        .collect(Collectors.joining("", "k,v\n", ""));
  }
}
