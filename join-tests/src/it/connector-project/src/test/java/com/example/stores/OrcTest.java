package com.example.stores;

import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrcTest extends Trial {
  @ParameterizedTest
  @ValueSource(strings = {"none", "zlib", "snappy", "zstd", "lz4"})
  void readsWhatItWrites(String codec) throws IOException {
    assertReadsBack(FileFormat.ORC, codec);
  }
}
