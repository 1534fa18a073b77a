package dev.tagjoin.internal.context;

import dev.tagjoin.result.JoinException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The guesses that a plan may rely on.
 *
 * @param misplacedRow the finding that ruled out {@link Guess#BUCKETS}, which the user should hear
 */
public record Guesses(Set<Guess> allowed, @Nullable String misplacedRow) {
  public static final Guesses ALL = of(Guess.values());
  public static final Guesses NONE = of();

  public static Guesses of(Guess... allowed) {
    return new Guesses(Set.of(allowed), null);
  }

  public boolean allows(Guess guess) {
    return allowed.contains(guess);
  }

  /**
   * Returns the guesses for the attempt after a failure that a guess could explain. Stored buckets
   * stay in use until a row speaks against them, since the user may have asked for them.
   */
  public Guesses after(JoinException failure) {
    if (failure instanceof WrongGuess wrong && wrong.guess() == Guess.BUCKETS) {
      return new Guesses(Set.of(), wrong.getMessage());
    }
    return allows(Guess.BUCKETS) ? of(Guess.BUCKETS) : NONE;
  }
}
