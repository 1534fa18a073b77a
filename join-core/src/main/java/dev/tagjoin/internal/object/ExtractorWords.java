package dev.tagjoin.internal.object;

import dev.tagjoin.result.Vocabulary;
import org.jspecify.annotations.Nullable;

/**
 * Words for the remedies that tables have settings for, and that a typed join leaves to its key
 * extractors.
 */
public record ExtractorWords(Vocabulary users) implements Vocabulary {
  @Override
  public @Nullable String spell(String setting, String side, String value) {
    String given = users.spell(setting, side, value);
    return given != null
        ? given
        : switch (setting) {
          case "trim", "trim-fields" -> "key.strip()";
          case "ignore-case" -> "key.toLowerCase(ROOT)";
          case "normalize" -> "Normalizer.normalize(key, NFKC)";
          case "key-types" ->
              "extractors that parse the key as "
                  + value
                  + (value.equals("number") ? ", such as KeyExtractor.ofDecimal" : "");
          case "date-format" -> side.isEmpty() ? null : "by " + value + " on the " + side;
          case "time-zone" -> "an extractor that gives instants";
          case "null" -> "an extractor that gives null for '" + value + "'";
          default -> null;
        };
  }
}
