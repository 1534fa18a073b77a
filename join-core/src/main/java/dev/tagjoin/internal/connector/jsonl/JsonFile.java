package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.connector.text.TextFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A file of lines, or of one array, which cannot be split. */
record JsonFile(TextFile text, boolean isArray) implements Serializable {
  List<Chunk> chunks(long size) {
    return isArray ? List.of(TextChunk.whole(text)) : text.chunks(size, true);
  }

  JsonObjects open(Chunk chunk, Configuration conf) throws IOException {
    TextChunk own = (TextChunk) chunk;
    return new JsonObjects(
        own, isArray ? new ArrayElements(own, conf) : new JsonRecords.OfLines(own, conf));
  }
}
