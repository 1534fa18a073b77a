package dev.tagjoin.internal.run;

import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.context.WrongGuess;
import dev.tagjoin.internal.hadoop.Errors;
import dev.tagjoin.internal.hadoop.Platform;
import dev.tagjoin.internal.hadoop.cluster.ClusterPlatform;
import dev.tagjoin.internal.hadoop.embedded.EmbeddedPlatform;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.storage.Pipes;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.Credentials;

/** Starts a run, and starts it again if one of its guesses was wrong. No other class does that. */
final class Attempts {
  private Attempts() {}

  /** One attempt at a run. */
  interface Attempt<T> {
    T run(Platform platform, RunContext run) throws IOException, InterruptedException;
  }

  /**
   * Makes attempts with ever fewer guesses, each on a copy of the user's settings. Every failure
   * comes out as a {@link JoinException}.
   */
  static <T> T run(Configuration userConf, Pipes pipes, Guesses guesses, Attempt<T> attempt) {
    RunContext run = null;
    try (Platform platform = platformFor(userConf);
        RunContext own = new RunContext(platform.conf(), pipes, guesses, new CensusJob(platform))) {
      run = own;
      return attempt.run(platform, run);
    } catch (IOException | InterruptedException | RuntimeException | FSError | OutOfMemoryError e) {
      JoinException failure = Errors.toJoinException(e);
      if (run == null || !mayBeFromGuess(failure, run)) {
        throw failure;
      }
      return run(userConf, pipes, guesses.after(failure), attempt);
    }
  }

  /** Returns whether an attempt without this one's guesses might not fail in this way. */
  static boolean mayBeFromGuess(JoinException failure, RunContext run) {
    if (failure instanceof WrongGuess wrong) {
      return run.guesses().allows(wrong.guess());
    }
    if (failure instanceof CheckFailedException failed) {
      return failed.check().equals(Checks.MAX_OUTPUT_ROWS) && run.reliesOn(Guess.SINGLE_KEYS);
    }
    return (failure instanceof InvalidJoinException || failure instanceof BadRowException)
        && run.reliesOn(Guess.COLUMNS);
  }

  private static Platform platformFor(Configuration userConf) throws IOException {
    Platform platform =
        EmbeddedPlatform.unlessOnCluster(userConf).orElseGet(() -> new ClusterPlatform(userConf));
    // A copy of a JobConf shares its credentials, and the caller's must not keep a job's tokens.
    platform
        .conf()
        .setCredentials(
            userConf instanceof JobConf given
                ? new Credentials(given.getCredentials())
                : new Credentials());
    return platform;
  }
}
