package dev.tagjoin;

import dev.tagjoin.result.Vocabulary;
import org.jspecify.annotations.Nullable;

/**
 * Words for the remedies that tables have settings for, and that a typed join leaves to its key
 * extractors.
 */
record ExtractorWords(Vocabulary users) implements Vocabulary {
  @Override
  public @Nullable String spell(String setting, String side, String value) {
    String given = users.spell(setting, side, value);
    return given != null
        ? given
        : switch (setting) {
          case "trim", "trim-fields" -> "String.strip() in the extractors";
          case "ignore-case" -> "String.toLowerCase(...) in the extractors";
          case "normalize" -> "Normalizer.normalize(...) in the extractors";
          case "key-types" -> "extractors that parse the key as " + value;
          case "date-format" -> side.isEmpty() ? null : "by " + value + " on the " + side;
          case "null" -> "an extractor that gives null for '" + value + "'";
          default -> null;
        };
  }
}
