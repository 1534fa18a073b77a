package dev.tagjoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Writes a Delta table on a store while that fails, and while another run commits. */
public record DeltaDrill(Store store, Map<String, String> settings) {
  private static final String HOME = "/delta/";
  private static final String LOG = HOME + "table/_delta_log";
  private static final String COPY = "join @%s @none.csv --on k --type left";
  private static final String APPEND = COPY.formatted("new.csv") + " --append -o @table";
  private static final String APPLY = "apply @table @new.csv --on k --overwrite -o @table";

  private static final String HISTORY =
      "history @versions @new.csv --on k --overwrite -o @versions --at ";

  /**
   * Runs the drill.
   *
   * @param beforePublishing arranges for something to run once, just before the request that
   *     publishes a version
   */
  public void run(KillDrill.Outage outage, Consumer<Runnable> beforePublishing) throws IOException {
    create();
    race(beforePublishing);
    kill(outage);
    killHistory(outage);
  }

  /** Makes a table in which a checkpoint follows every commit. */
  private void create() throws IOException {
    store.write(HOME + "none.csv", "k", List.of());
    store.write(HOME + "new.csv", "k,v\n", List.of("1,old"));
    call(APPEND + " --output-format delta").assertSuccess();
    store.write(
        LOG + "/%020d.json".formatted(1),
        "",
        store
            .read(LOG + "/%020d.json".formatted(0))
            .lines()
            .filter(line -> line.startsWith("{\"metaData\""))
            .map(line -> line.replace("ion\":{}", "ion\":{\"delta.checkpointInterval\":\"1\"}"))
            .toList());
  }

  private void race(Consumer<Runnable> beforePublishing) throws IOException {
    String rival = APPEND.replace("new.csv", "rival.csv");
    store.write(HOME + "new.csv", "k,v\n", List.of("2,own"));
    store.write(HOME + "rival.csv", "k,v\n", List.of("3,rival"));
    beforePublishing.accept(() -> call(rival).assertSuccess());
    call(APPEND).assertSuccess();

    store.write(HOME + "new.csv", "k,v\n", List.of("4,own"));
    store.write(HOME + "rival.csv", "k,v\n", List.of("4,rival"));
    beforePublishing.accept(() -> call(rival).assertSuccess());
    HadoopClient.Outcome late = call(APPLY);

    assertThat(late.exitCode()).isEqualTo(1);
    assertThat(late.err()).contains("Another writer");
    assertThat(rows("table")).isEqualTo("1,old 2,own 3,rival 4,rival");
  }

  /** Cuts one run after another off from the store, at each step of a commit and its checkpoint. */
  private void kill(KillDrill.Outage outage) throws IOException {
    String value = "old";
    for (int step = 0; ; step++) {
      store.write(HOME + "new.csv", "k,v\n", List.of("1," + step));
      outage.startAfter(step);
      HadoopClient.Outcome outcome = call(APPLY);
      boolean struck = outage.end();
      value = outcome.exitCode() == 0 ? Integer.toString(step) : value;
      assertThat(rows("table"))
          .as("after %d changes: %s", step, outcome.err())
          .isEqualTo("1," + value + " 2,own 3,rival 4,rival");
      if (!struck) {
        outcome.assertSuccess();
        assertThat(step).as("steps of a commit").isGreaterThan(4);
        assertThat(store.names(LOG)).contains("_last_checkpoint");
        return;
      }
    }
  }

  /** Cuts runs of history off likewise. Each must close a version and open the next, or neither. */
  private void killHistory(KillDrill.Outage outage) throws IOException {
    store.write(HOME + "new.csv", "k,v\n", List.of("1,10"));
    call(HISTORY + "10 --create --output-format delta").assertSuccess();
    String versions = "1,10,10,";
    boolean struck = true;
    for (int step = 0; struck; step++) {
      int time = 11 + step;
      store.write(HOME + "new.csv", "k,v\n", List.of("1," + time));
      outage.startAfter(step);
      HadoopClient.Outcome outcome = call(HISTORY + time);
      struck = outage.end();
      versions += outcome.exitCode() == 0 ? "%d 1,%d,%d,".formatted(time, time, time) : "";
      assertThat(rows("versions"))
          .as("after %d changes: %s", step, outcome.err())
          .isEqualTo(versions);
      assertThat(struck || (step > 0 && outcome.exitCode() == 0)).as(outcome.err()).isTrue();
    }
  }

  private String rows(String table) {
    String text = call(COPY.formatted(table)).assertSuccess().out();
    return text.lines().skip(1).sorted().collect(Collectors.joining(" "));
  }

  private HadoopClient.Outcome call(String line) {
    return HadoopClient.inThisProcess(
        line.replace("@", store.fs().makeQualified(new Path(HOME)) + "/"), settings);
  }
}
