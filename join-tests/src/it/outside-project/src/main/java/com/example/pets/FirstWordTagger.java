package com.example.pets;

import dev.tagjoin.source.SourceTagger;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Tags a line by the place of its first word in a list. */
final class FirstWordTagger implements SourceTagger<String> {
  private static final long serialVersionUID = 1;

  private final List<String> words;

  FirstWordTagger(String... words) {
    this.words = List.of(words);
  }

  @Override
  public int tag(String line, Path file) {
    return words.indexOf(line.split(" ")[0]);
  }
}
