package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.testing.InWorkspace;
import org.junit.jupiter.api.Test;

/** A program that is started as {@code java My.java} has its classes in no jar and no folder. */
class SourceLauncherTest extends InWorkspace {
  private static final String PROGRAM =
      """
      import dev.tagjoin.*;
      import dev.tagjoin.source.KeyExtractor;
      import java.util.*;
      import org.apache.hadoop.fs.Path;
      import org.apache.hadoop.io.*;

      public class My {
        record Pet(int owner, String name) {}

        record Pair(Pet pet, int tag) {}

        public static class Tag extends IntWritable {}

        public static void main(String[] args) {
          var pets = Source.of("pets", List.of(new Pet(1, "Rex"), new Pet(2, "Tom")));
          var ids = Source.of("ids", List.of(2)).key(KeyExtractor.ofInt(id -> id));
          Join.semi(pets.key(KeyExtractor.ofInt(Pet::owner)), ids)
              .select(row -> {
                Tag tag = new Tag();
                tag.set(row.get(pets).owner());
                return Map.entry(new Text(), tag);
              })
              .writeTo(Sink.sequenceFile(new Path(args[0]), Text.class, Tag.class))
              .run();
          var tags = Source.sequenceFile("tags", new Path(args[0]), Tag.class);
          var pairs = new ArrayList<Pair>();
          Join.inner(pets, tags.key(KeyExtractor.ofInt(tag -> tag.get())))
              .select(row -> new Pair(row.get(pets), row.get(tags).get()))
              .writeTo(Sink.collect(pairs))
              .run();
          System.out.println(pairs.equals(List.of(new Pair(new Pet(2, "Tom"), 2))) + " " + pairs);
        }
      }
      """;

  @Test
  void runsItsOwnLambdasRecordsAndWritables() throws Exception {
    Process java =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                work.file("My.java", PROGRAM).toString(),
                work.fresh().toString())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(java.getInputStream().readAllBytes(), UTF_8))
        .contains("true [Pair[pet=Pet[owner=2, name=Tom], tag=2]]");
    assertThat(java.waitFor()).isZero();
  }
}
