package dev.tagjoin.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.Table;
import dev.tagjoin.TableApply;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Short ways to apply changes in place. The key is {@code k}. */
public abstract class Applying extends InWorkspace {
  private int files;

  /** Changes in JSON Lines, with single quotes for double ones, or else in CSV. */
  protected Table changes(String content) {
    return Table.at(
            content.startsWith("{")
                ? json("changes" + ++files + ".jsonl", content)
                : work.file(content))
        .key("k");
  }

  protected Path json(String name, String content) {
    return work.file(name, content.replace('\'', '"'));
  }

  /** The lines of a file, with single quotes for double ones. */
  protected static List<String> linesOf(Path file) {
    return Workspace.read(file).replace('"', '\'').lines().toList();
  }

  protected Path parquet(String query) throws SQLException {
    Path file = work.path("table" + ++files + ".parquet");
    Duck.run("COPY (" + query + ") TO ?", file);
    return file;
  }

  protected TableApply inPlace(Path table, String changes) {
    return inPlace(table, changes(changes));
  }

  protected static TableApply inPlace(Path table, Table changes) {
    return TableJoin.apply(Table.at(table).key("k"), changes)
        .writeTo(TableSink.folder(table))
        .overwrite();
  }

  /** Asserts that a join is refused before its job, with these words. */
  protected static void assertRefused(TableApply join, String... words) {
    assertThatThrownBy(join::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll(words);
  }

  /** Asserts that a value ends a join, with these words. */
  protected static void assertUnfit(TableApply join, String... words) {
    assertThatThrownBy(join::run)
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll(words);
  }
}
