package dev.tagjoin.testing;

import com.google.common.primitives.Ints;
import dev.tagjoin.Row;
import dev.tagjoin.Source;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A row of the property tests: a unique id, a key and a time, both of which may be null. */
public record Event(int id, Integer key, Integer time) {
  public static final int HOT_KEY = 3;

  /** Rows with repeated, missing and null keys; sometimes none, and often a hot key. */
  public static List<Event> random(Random random, int firstId) {
    int count = random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(150);
    int keys = 2 + random.nextInt(60);
    int lowest = random.nextInt(6) - 4;
    double hotShare = random.nextBoolean() ? 0 : 0.5;
    return IntStream.range(firstId, firstId + count)
        .mapToObj(
            id ->
                new Event(
                    id,
                    orNull(
                        random,
                        random.nextDouble() < hotShare ? HOT_KEY : lowest + random.nextInt(keys)),
                    orNull(random, random.nextInt(30) - 10)))
        .toList();
  }

  private static Integer orNull(Random random, int value) {
    return random.nextInt(10) == 0 ? null : value;
  }

  public static Event parse(String line) {
    String[] fields = line.split(",", -1);
    return new Event(
        Integer.parseInt(fields[0]), Ints.tryParse(fields[1]), Ints.tryParse(fields[2]));
  }

  public static String lines(List<Event> events) {
    return events.stream().map(event -> event + "\n").collect(Collectors.joining());
  }

  public static Source<Event> source(String name, List<Event> events, Workspace work) {
    return Source.<Event>lines(name, work.file(lines(events)), Event::parse)
        .key(KeyExtractor.ofInt(Event::key));
  }

  /** The ids of a combination; an absent source is empty. */
  public static TaskFunction<Row, String> ids(List<Source<Event>> sources) {
    return row ->
        sources.stream()
            .map(source -> row.find(source).map(event -> "" + event.id()).orElse(""))
            .collect(Collectors.joining(","));
  }

  @Override
  public String toString() {
    return id + "," + Objects.toString(key, "") + "," + Objects.toString(time, "");
  }
}
