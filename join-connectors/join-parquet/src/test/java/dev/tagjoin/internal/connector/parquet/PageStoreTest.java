package dev.tagjoin.internal.connector.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageStoreTest {
  @ParameterizedTest
  @ValueSource(longs = {1 << 20, 1 << 27})
  void pagesComeBackWholeFromBlocksOfEverySize(long groupBytes) throws IOException {
    Random random = new Random(groupBytes);
    PageStore store = new PageStore(CompressionCodec.UNCOMPRESSED, groupBytes);
    for (int group = 0; group < 2; group++) {
      List<byte[]> contents = new ArrayList<>();
      List<PageStore.Page> pages = new ArrayList<>();
      while (store.size() < 14 << 20) {
        byte[] content = new byte[random.nextInt(1 << 20)];
        random.nextBytes(content);
        contents.add(content);
        store.content.write(content);
        PageHeader header = new PageHeader();
        header.type = PageType.DATA_PAGE;
        pages.add(store.add(header));
      }

      for (int index = 0; index < pages.size(); index++) {
        ByteBuilder out = new ByteBuilder();
        store.writeTo(pages.get(index), out);
        int length = contents.get(index).length;
        assertThat(out.length()).isEqualTo(pages.get(index).storedSize());
        assertThat(
                Arrays.mismatch(
                    out.array(),
                    out.length() - length,
                    out.length(),
                    contents.get(index),
                    0,
                    length))
            .isEqualTo(-1);
      }
      store.clear();
    }
  }
}
