package com.example.pets;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.result.JoinReport;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;

/** Finds each pet's town, from lines {@code pet NAME OWNER} and {@code owner NAME TOWN}. */
final class PetJoin {
  private PetJoin() {}

  static JoinReport run(Path register, OutputStream out) {
    FirstWordTagger tagger = new FirstWordTagger("pet", "owner");
    Source<String[]> pets =
        Source.lines("pets", register, line -> line.split(" "))
            .taggedBy(tagger, 0)
            .key(new OwnerKey(2));
    Source<String[]> owners =
        Source.lines("owners", register, line -> line.split(" "))
            .taggedBy(tagger, 1)
            .key(new OwnerKey(1));
    return Join.inner(pets, owners)
        .select(row -> row.get(pets)[1] + " lives in " + row.get(owners)[2])
        .writeTo(Sink.lines(out))
        .run();
  }
}
