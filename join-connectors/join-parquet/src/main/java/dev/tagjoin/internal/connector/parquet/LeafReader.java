package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the pages of one stored column. A batch never spans pages, so it can point into one.
 * Within a list, a "row" is one value, null or empty list.
 */
final class LeafReader implements ColumnReader {
  /** The levels of the rows that were last read. In a flat column they are not always filled. */
  final int[] definitions;

  final int[] repetitions;

  private final Field leaf;
  private final boolean nested;
  private final @Nullable LongUnaryOperator rebase;
  private final PageReader pages;
  private final ValueConverter converter;
  private final DictionaryVector coded = new DictionaryVector();
  private final RunDecoder definitionRuns = new RunDecoder();
  private final RunDecoder repetitionRuns = new RunDecoder();
  private final RunDecoder idRuns = new RunDecoder();
  private byte[] page = {};

  /** The decoder of the page's values is null while the page holds ids. */
  private @Nullable ValueDecoder values;

  private @Nullable PageHeader dictionaryHeader;
  private long dictionaryOffset;
  private boolean dictionaryLoaded;
  private long leftInChunk;
  private int leftInPage;

  LeafReader(
      Field column,
      Field leaf,
      @Nullable LongUnaryOperator rebase,
      PageReader pages,
      int batchSize) {
    this.leaf = leaf;
    this.pages = pages;
    nested = !column.isLeaf();
    this.rebase = rebase;
    converter = new ValueConverter(leaf, rebase);
    definitions = new int[batchSize];
    repetitions = new int[nested ? batchSize : 0];
  }

  @Override
  public void open(RowGroup group, long from, long to) throws IOException {
    ColumnChunk chunk = group.chunks().get(leaf.firstLeaf());
    pages.open(chunk);
    leftInChunk = chunk.values;
    checkState(leaf.repeats() > 0 || leftInChunk == group.rows(), "its columns differ in length");
    checkState(chunk.physicalType == leaf.element().type.getValue(), "a column has two types");
    dictionaryHeader = null;
    dropDictionary();
    leftInPage = 0;
    for (long unwanted = from; unwanted > 0; ) {
      if (leftInPage == 0) {
        unwanted -= nextPage(unwanted);
      } else {
        int count = (int) Longs.min(unwanted, leftInPage, definitions.length);
        read(count);
        unwanted -= count;
      }
    }
  }

  boolean hasMore() {
    return leftInChunk > 0 || leftInPage > 0;
  }

  @Override
  public int ready() throws IOException {
    while (leftInPage == 0) {
      nextPage(0);
    }
    return Math.min(leftInPage, definitions.length);
  }

  @Override
  public Vector read(int count) {
    leftInPage -= count;
    if (leaf.repeats() > 0) {
      repetitionRuns.read(repetitions, count);
    }
    int present = readDefinitions(count);
    if (leaf.type().kind() == Type.Kind.NULL) {
      Arrays.fill(coded.reserve(count).ids, 0, count, DictionaryVector.NULL);
      return coded;
    }
    Vector vector = values == null ? readIds(present) : converter.read(values, present);
    if (present < count) {
      Nulls.spread(vector, present, definitions, leaf.defined(), count);
    }
    return vector;
  }

  /** Returns how many of the rows have a value. */
  private int readDefinitions(int count) {
    int defined = leaf.defined();
    if (defined > 0 && !definitionRuns.skipRepeated(defined, count)) {
      definitionRuns.read(definitions, count);
      return Nulls.countPresent(definitions, defined, count);
    }
    if (nested) {
      Arrays.fill(definitions, 0, count, defined);
    }
    return count;
  }

  private Vector readIds(int count) {
    int[] ids = coded.reserve(definitions.length).ids;
    idRuns.read(ids, count);
    checkState(areBelow(ids, count, coded.dictionarySize), "a value is not in its dictionary");
    return coded;
  }

  private static boolean areBelow(int[] ids, int count, int limit) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= ids[i] | (limit - 1 - ids[i]);
    }
    return signs >= 0;
  }

  /** Takes the next page. If it has only unwanted rows, skips it and returns their number. */
  private int nextPage(long unwanted) throws IOException {
    checkState(leftInChunk > 0, "a column has too few values");
    PageHeader header = pages.nextHeader();
    if (header.type == PageType.DICTIONARY_PAGE) {
      dictionaryHeader = header;
      dictionaryOffset = pages.skip(header);
      // A reader that starts further on may never need it.
      if (unwanted == 0) {
        loadDictionary();
      }
      return 0;
    }
    boolean hasRows = header.type == PageType.DATA_PAGE || header.type == PageType.DATA_PAGE_V2;
    int count = hasRows ? header.values : 0;
    checkState(count >= 0 && count <= leftInChunk, "a page has too many values");
    leftInChunk -= count;
    if (count <= unwanted) {
      pages.skip(header);
      return count;
    }
    startPage(header);
    leftInPage = count;
    return 0;
  }

  private void startPage(PageHeader header) throws IOException {
    boolean ofIds =
        header.encoding == Encoding.RLE_DICTIONARY || header.encoding == Encoding.PLAIN_DICTIONARY;
    if (!ofIds) {
      dropDictionary();
    }
    page = pages.load(header, page);
    Slice rest = new Slice().set(page, 0, header.plainSize);
    if (header.type == PageType.DATA_PAGE) {
      startCounted(repetitionRuns, leaf.repeats(), header.repetitionEncoding, rest);
      startCounted(definitionRuns, leaf.defined(), header.definitionEncoding, rest);
    } else {
      startLevels(repetitionRuns, leaf.repeats(), header.repetitionBytes, rest);
      startLevels(definitionRuns, leaf.defined(), header.definitionBytes, rest);
    }
    if (ofIds) {
      values = null;
      loadDictionary();
      idRuns.reset(page, rest.offset + 1, rest.end(), rest.length > 0 ? page[rest.offset] : 0);
    } else {
      values = ValueDecoder.of(leaf.element(), header.encoding, rest);
    }
  }

  /**
   * Takes the page out of the last vector, which a task may keep while it loads the next reader's
   * page. A heap that has room for one very large page may have no gap for a second.
   */
  void dropPage() {
    converter.dropPage();
  }

  private void dropDictionary() {
    coded.use(ValueConverter.emptyVector(leaf.type().layout()), 0);
    dictionaryLoaded = false;
  }

  private void loadDictionary() throws IOException {
    PageHeader header = dictionaryHeader;
    if (dictionaryLoaded || header == null || leaf.type().kind() == Type.Kind.NULL) {
      return;
    }
    int size = header.values;
    checkState(size >= 0 && size <= header.plainSize + 1, "a dictionary has the wrong size");
    Slice entries =
        new Slice().set(pages.loadSkipped(header, dictionaryOffset), 0, header.plainSize);
    ValueDecoder decoder = ValueDecoder.of(leaf.element(), Encoding.PLAIN, entries);
    coded.use(new ValueConverter(leaf, rebase).read(decoder, size), size);
    dictionaryLoaded = true;
  }

  private static void startCounted(RunDecoder runs, int greatest, Encoding encoding, Slice rest) {
    if (greatest == 0) {
      return;
    }
    if (encoding != Encoding.RLE) {
      throw new UnsupportedOperationException(
          "its nulls are in the retired encoding " + encoding + ". Save it again.");
    }
    int length = Words.intAt(rest.bytes, rest.offset);
    rest.set(rest.bytes, rest.offset + Integer.BYTES, rest.length - Integer.BYTES);
    startLevels(runs, greatest, length, rest);
  }

  private static void startLevels(RunDecoder runs, int greatest, int length, Slice rest) {
    checkState(length >= 0 && length <= rest.length, "a page has the wrong size");
    runs.reset(rest.bytes, rest.offset, rest.offset + length, RunDecoder.widthOf(greatest));
    rest.set(rest.bytes, rest.offset + length, rest.length - length);
  }
}
