package dev.tagjoin;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.run.PlanRunner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/**
 * The settings that every kind of join has, and a cogroup too.
 *
 * @param <S> the builder that the setters return
 */
public abstract class JoinSettings<S extends JoinSettings<S>> extends MatchSettings<S> {
  JoinSettings() {}

  /** Lets null keys match each other. By default they match nothing, as in SQL. */
  public final S nullsMatch() {
    step().settings().flag(Setting.NULLS_MATCH);
    return self();
  }

  /** Says that keys may repeat on several sides, so that the report does not warn of it. */
  public final S manyToMany() {
    step().settings().flag(Setting.MANY_TO_MANY);
    return self();
  }

  /**
   * Returns a configured job for the caller to submit. It writes straight to the sink and makes no
   * report. What needs a waiting client is avoided (broadcast, pruning) or refused (limits on
   * totals, side outputs, overwriting, one file or stream, a chain). The progress listener and the
   * scratch folder do not apply, and the job's number of reducers must stay as it is.
   */
  public final Job job(Configuration conf) {
    return new PlanRunner(plan(), conf).job(this::bind);
  }
}
