package dev.tagjoin.internal.context;

import dev.tagjoin.result.JoinException;

/** A row shows that a guess was wrong. The client drops its work, and plans without that guess. */
public final class WrongGuess extends JoinException {
  private static final long serialVersionUID = 1;

  private final Guess guess;

  public WrongGuess(Guess guess, String reason) {
    super(reason, null);
    this.guess = guess;
  }

  public Guess guess() {
    return guess;
  }
}
