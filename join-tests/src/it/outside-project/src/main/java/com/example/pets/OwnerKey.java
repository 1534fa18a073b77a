package com.example.pets;

import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.source.AbstractKeyExtractor;
import java.util.Locale;

/** The owner's name in one field of a line, in any case. */
final class OwnerKey extends AbstractKeyExtractor<String[]> {
  private static final long serialVersionUID = 1;

  private final int field;

  OwnerKey(int field) {
    this.field = field;
  }

  @Override
  public void extract(String[] fields, KeyWriter key) {
    key.putText(fields[field].toLowerCase(Locale.ROOT));
  }
}
