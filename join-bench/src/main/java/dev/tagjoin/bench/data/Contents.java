package dev.tagjoin.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What a workload's files hold, and the digest of their inner join. */
public record Contents(
    long inputRows, long inputBytes, int leftColumns, int rightColumns, Digest joined) {
  private static final Splitter FIELDS = Splitter.on('|');

  /** Joins in the plainest way, so that no runner is the judge of another. */
  static Contents of(Path left, int leftKeyColumn, Path right) throws IOException {
    Map<String, String> rightRests = new HashMap<>();
    try (Stream<String> rows = Files.lines(right)) {
      rows.forEach(
          row ->
              rightRests.put(row.substring(0, row.indexOf('|')), row.substring(row.indexOf('|'))));
    }
    long inputRows = rightRests.size();
    Digest joined = Digest.EMPTY;
    try (BufferedReader rows = Files.newBufferedReader(left)) {
      for (String row = rows.readLine(); row != null; row = rows.readLine()) {
        inputRows++;
        String rest = rightRests.get(Iterables.get(FIELDS.split(row), leftKeyColumn - 1));
        if (rest != null) {
          byte[] result = (row + rest).getBytes(UTF_8);
          joined = joined.plus(Digest.ofRow(result, result.length));
        }
      }
    }
    return new Contents(
        inputRows, Files.size(left) + Files.size(right), columns(left), columns(right), joined);
  }

  private static int columns(Path file) throws IOException {
    try (Stream<String> rows = Files.lines(file)) {
      return FIELDS.splitToList(rows.findFirst().orElseThrow()).size();
    }
  }
}
