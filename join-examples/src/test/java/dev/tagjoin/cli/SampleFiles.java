package dev.tagjoin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;

/** The inputs of the command line's tests. */
final class SampleFiles {
  private static final Map<String, String> CONTENTS =
      Map.of(
          "staff.csv", "id,name,loc\n1,Zoë,7\n2,张三,8\n3,Ann,9\n",
          "places.csv", "loc,city\n7,Köln\n8,北京\n",
          "bare.txt", "7\u0001\"a\n\\N\u0001b\n",
          "twice.csv", "loc,city\n7,a\n7,b\n",
          "ragged.csv", "loc,city\n7,a\n8,b,c\n",
          "open.csv", "loc,city\n7,\"a\n8,b\n",
          "padded.csv", "Places\nloc,city\n007,x\n",
          "trades.csv", "k,t\nA,2026-01-01T10:00:00\nA,2026-01-01T11:00:00\n",
          "quotes.csv", "k,at,p\nA,01.01.2026 10:04,p1\n",
          "mixed.txt", "8,Ann,2\n2,Oslo\n9,Bo,5\n");

  private SampleFiles() {}

  static void writeTo(File folder) throws IOException {
    for (Map.Entry<String, String> file : CONTENTS.entrySet()) {
      Files.writeString(folder.toPath().resolve(file.getKey()), file.getValue());
    }
    Files.writeString(folder.toPath().resolve("latin.csv"), "loc,city\n7,Köln\n", ISO_8859_1);
  }
}
