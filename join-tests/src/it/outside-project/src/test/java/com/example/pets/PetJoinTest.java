package com.example.pets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tagjoin.result.JoinReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PetJoinTest {
  @Test
  void joinsWithItsOwnExtractorAndTagger(@TempDir Path folder) throws IOException {
    Path register =
        Files.write(
            folder.resolve("register.txt"),
            List.of("pet Rex ADA", "owner Ada Leeds", "pet Tom ada", "pet Stray nobody"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    JoinReport report = PetJoin.run(new org.apache.hadoop.fs.Path(register.toUri()), out);

    assertEquals(
        List.of("Rex lives in Leeds", "Tom lives in Leeds"),
        out.toString(UTF_8).lines().sorted().toList());
    assertEquals(1, report.inputs().get("pets").unmatched());
    assertTrue(report.toHtml().contains("pets"));
  }
}
