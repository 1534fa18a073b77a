package dev.tagjoin.internal.connector.jsonl;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.connector.jsonl.JsonMembers.Field;
import dev.tagjoin.internal.connector.scan.AlikeRows;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.connector.scan.Documents.Value;
import dev.tagjoin.internal.connector.scan.PlainColumn;
import dev.tagjoin.internal.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads runs of the lines that {@link JsonObjects} has fetched, by patterns. Where lines are seldom
 * alike, or its reader keeps few of them, it tries ever less often.
 */
final class AlikeLines implements AlikeRows {
  /** The values of a run should stay in the processor's cache. */
  private static final int RUN_VALUES = 1 << 12;

  private static final int LEAST_CAPACITY = 16;

  /** A shorter run has not paid for its passes over the columns. */
  private static final int LINES_THAT_PAY = 4;

  /** It leaves at most so many lines to the parser before it tries again, or takes a sample. */
  private static final int LONGEST_PAUSE = 1 << 10;

  private final JsonObjects objects;
  private final LinePlaces lines;
  private final JsonValue[][] columns;
  private final ScannedValue[] views;
  private final LinePatterns patterns;

  // These have the tag of each line that was read into the block, and the line of each of the run's
  // rows.
  private final int[] tags = new int[Batch.MAX_ROWS];
  private final int[] linesOfRows;
  private int firstLine;
  private int size;
  private boolean hasTried;
  private boolean hasMissed;

  private int mostRows;
  private int pause;
  private int pauseLeft;
  private int samples;
  private long linesUntilSample;

  AlikeLines(JsonObjects objects, LinePlaces lines, int width) {
    this.objects = objects;
    this.lines = lines;
    mostRows = Ints.constrainToRange(RUN_VALUES / (width + 1), LEAST_CAPACITY, Batch.MAX_ROWS);
    linesOfRows = new int[mostRows];
    columns = new JsonValue[width][mostRows];
    views = new ScannedValue[width];
    for (int column = 0; column < width; column++) {
      Arrays.setAll(columns[column], row -> new JsonValue());
      views[column] = new ScannedValue(objects.text(), columns[column]);
    }
    patterns = new LinePatterns(objects, columns, mostRows);
  }

  @Override
  public boolean wantsSample() {
    return hasMissed && linesUntilSample <= 0;
  }

  @Override
  public void addSample(int tag, List<@Nullable Value> places, List<Value> deciding) {
    samples = Math.min(LONGEST_PAUSE, samples + 1);
    linesUntilSample = Math.min(LONGEST_PAUSE, samples * samples);
    List<@Nullable Field> fields = new ArrayList<>();
    for (Value place : places) {
      Field field = place != null && place.isPresent() ? JsonDocuments.fieldOf(place) : null;
      if (field != null && field.hasOwnParser()) {
        return;
      }
      fields.add(field);
    }
    objects.parseByNames();
    patterns.add(
        tag,
        new LineSample(objects, deciding.stream().map(JsonDocuments::fieldOf).toList()),
        fields);
    pauseLeft = 0;
  }

  @Override
  public void forget() {
    patterns.clear();
  }

  @Override
  public int capacity() {
    return linesOfRows.length;
  }

  @Override
  public int read(int most) {
    firstLine = lines.size();
    size = 0;
    hasMissed = false;
    hasTried = objects.hasLines() && --pauseLeft < 0;
    int rows = hasTried ? Math.min(most, mostRows) : 0;
    while (size < rows && objects.hasLines() && !lines.isFull() && !hasMissed) {
      hasMissed = !readLine();
    }
    return size;
  }

  private boolean readLine() {
    if (!objects.next(patterns, size)) {
      return false;
    }
    int line = lines.size();
    lines.add();
    tags[line] = patterns.lastTag();
    linesOfRows[size] = line;
    size += tags[line] < 0 ? 0 : 1;
    return true;
  }

  @Override
  public int tagOf(int row) {
    return tags[linesOfRows[row]];
  }

  @Override
  public Datum value(int column, int row) {
    return views[column].at(row);
  }

  @Override
  public int addPlain(int column, int from, int to, PlainColumn out) {
    return out.takesStrings()
        ? addStrings(columns[column], from, to, out)
        : addNumbers(columns[column], from, to, out);
  }

  private int addStrings(JsonValue[] values, int from, int to, PlainColumn out) {
    byte[] text = objects.text().array();
    for (int row = from; row < to; row++) {
      JsonValue value = values[row];
      if (value.token != JsonValue.Token.STRING
          || !out.addString(text, value.start, value.length)) {
        return row;
      }
    }
    return to;
  }

  private static int addNumbers(JsonValue[] values, int from, int to, PlainColumn out) {
    for (int row = from; row < to; row++) {
      JsonValue value = values[row];
      if (!value.isPlainNumber() || !out.addNumber(value.digits, value.scale)) {
        return row;
      }
    }
    return to;
  }

  @Override
  public int numberOf(int row) {
    return linesOfRows[row];
  }

  @Override
  public void keep(int rows, IntConsumer passed) {
    if (rows < size) {
      objects.moveBackTo(lines.startOf(linesOfRows[rows]));
      lines.truncate(linesOfRows[rows]);
      hasMissed = false;
    }
    for (int line = firstLine; line < lines.size(); line++) {
      if (tags[line] < 0) {
        passed.accept(tags[line]);
      }
    }
    int kept = lines.size() - firstLine;
    linesUntilSample -= kept + 1;
    if (hasTried) {
      // The rows after those that are kept have been read in vain.
      mostRows = rows < size ? rows + 1 : Math.min(capacity(), 2 * mostRows);
      boolean isCutShort = kept < LINES_THAT_PAY && (hasMissed || rows < size);
      pause = isCutShort ? Math.min(LONGEST_PAUSE, 2 * pause + 1) : 0;
      pauseLeft = pause / LINES_THAT_PAY;
    }
  }
}
