package dev.tagjoin.bench.data;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Writes rows in a seeded random order: deals them to piles on disk, then shuffles each pile. */
final class ShuffledFile implements Generator.RowSink, Closeable {
  private static final int PILES = 64;
  private static final long SEED = 2;

  private final Path file;
  private final List<Writer> piles = new ArrayList<>();
  private final Random random = new Random(SEED);

  private final Layout layout;
  private final List<String> columns;
  private long count;

  ShuffledFile(Path file, Layout layout, List<String> columns) throws IOException {
    this.file = file;
    this.layout = layout;
    this.columns = columns;
    for (int pile = 0; pile < PILES; pile++) {
      piles.add(Files.newBufferedWriter(pathOf(pile)));
    }
  }

  long count() {
    return count;
  }

  @Override
  public void add(String row) throws IOException {
    count++;
    piles.get(random.nextInt(PILES)).append(row).append('\n');
  }

  @Override
  public void close() throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      if (layout.hasHeader()) {
        out.append(layout.line(String.join("|", columns)));
      }
      for (int pile = 0; pile < PILES; pile++) {
        piles.get(pile).close();
        List<String> rows = Files.readAllLines(pathOf(pile));
        Files.delete(pathOf(pile));
        Collections.shuffle(rows, random);
        for (String row : rows) {
          out.append(layout.line(row));
        }
      }
    }
  }

  private Path pathOf(int pile) {
    return file.resolveSibling(file.getFileName() + ".pile" + pile);
  }
}
