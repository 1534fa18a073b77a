package com.example.stores;

import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoreTest extends Trial {
  @ParameterizedTest
  @ValueSource(strings = {"none", "gzip", "bzip2", "zstd", "lz4", "deflate", "snappy"})
  void readsWhatItWrites(String codec) throws IOException {
    assertReadsBack(FileFormat.CSV, codec);
  }

  @Test
  void readsTheJsonThatItWrites() throws IOException {
    assertReadsBack(FileFormat.JSONL, "none");
  }
}
