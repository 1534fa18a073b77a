package dev.tagjoin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Map.entry;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;

/** The inputs of the command line's tests. */
final class SampleFiles {
  private static final Map<String, String> CONTENTS =
      Map.ofEntries(
          entry("staff.csv", "id,name,loc\n1,Zoë,7\n2,张三,8\n3,Ann,9\n"),
          entry("places.csv", "loc,city\n7,Köln\n8,北京\n"),
          entry("moved.csv", "loc,city\n7,Köln\n8,Oslo\n6,Rom\n"),
          entry("bare.txt", "7\u0001\"a\n\\N\u0001b\n"),
          entry("twice.csv", "loc,city\n7,a\n7,b\n"),
          entry("ragged.csv", "loc,city\n7,a\n8,b,c\n"),
          entry("open.csv", "loc,city\n7,\"a\n8,b\n"),
          entry("padded.csv", "Places\nloc,city\n007,x\n"),
          entry("sloppy.csv", "city,size\n Köln ,spaced\nKÖLN,loud\nKo\u0308ln,apart\n,none\n"),
          entry("coded.csv", "loc\n7.0\n8\nAB-1\n"),
          entry("years.csv", "loc,1\n9,7\n"),
          entry("trades.csv", "k,t\nA,2026-01-01T10:00:00\nA,2026-01-01T11:00:00\n"),
          entry(
              "ticks.csv",
              "k,t,p\nA,2026-01-01T09:59:00,before\nA,2026-01-01T10:04:00,soon\nA,2026-01-01T11:06:00,late\n"),
          entry("bands.csv", "low,high,band\n,7,up-to\n7,8,within\n"),
          entry("quotes.csv", "k,at,p\nA,01.01.2026 10:04,p1\n"),
          entry("mixed.txt", "8,Ann,2\n2,Oslo\n9,Bo,5\n"));

  private SampleFiles() {}

  static void writeTo(File folder) throws IOException {
    for (Map.Entry<String, String> file : CONTENTS.entrySet()) {
      Files.writeString(folder.toPath().resolve(file.getKey()), file.getValue());
    }
    Files.writeString(folder.toPath().resolve("latin.csv"), "loc,city\n7,Köln\n", ISO_8859_1);
  }
}
