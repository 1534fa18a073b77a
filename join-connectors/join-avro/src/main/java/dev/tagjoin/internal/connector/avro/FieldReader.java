package dev.tagjoin.internal.connector.avro;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;

/** Reads one field of each row into a vector. Strings stay where they are in the block. */
final class FieldReader {
  private static final int NO_UNION = -1;

  private final CellDecoder decoder;
  private final CellDecoder.Plain plain;
  private final int nullBranch;
  private final LongVector longs;
  private final BytesVector ranges = new BytesVector();
  private final VectorBuilder cells;

  FieldReader(
      Schema schema,
      WriterClock clock,
      Resolution resolution,
      Spelling.Witness witness,
      int batchRows) {
    List<Schema> branches = schema.isUnion() ? schema.getTypes() : List.of();
    nullBranch =
        branches.size() == 2
            ? Iterables.indexOf(branches, branch -> branch.getType() == Schema.Type.NULL)
            : NO_UNION;
    decoder =
        CellDecoder.of(
            nullBranch == NO_UNION ? schema : branches.get(1 - nullBranch),
            clock,
            resolution,
            witness);
    plain = decoder.plain();
    longs = new LongVector(decoder.type().layout());
    cells = new VectorBuilder(decoder.type().layout());
    if (plain == CellDecoder.Plain.BYTES) {
      ranges.reserve(batchRows);
    } else if (plain != CellDecoder.Plain.NO) {
      longs.reserve(batchRows);
    }
  }

  void clear() {
    longs.mayHaveNulls = false;
    cells.clear();
  }

  void read(BlockInput in, int row) throws IOException {
    if (isNull(in)) {
      putNull(row);
    } else if (plain == CellDecoder.Plain.BYTES) {
      int length = in.readInt();
      ranges.starts[row] = in.take(length);
      ranges.lengths[row] = length;
    } else if (plain != CellDecoder.Plain.NO) {
      longs.values[row] = readNumber(in);
      longs.nulls[row] = false;
    } else if (decoder.step().decode(in, cells.beginCell())) {
      cells.endCell();
    } else {
      cells.addNull();
    }
  }

  void skip(BlockInput in) throws IOException {
    if (isNull(in)) {
      return;
    }
    if (plain == CellDecoder.Plain.BYTES) {
      in.take(in.readInt());
    } else if (plain != CellDecoder.Plain.NO) {
      readNumber(in);
    } else {
      decoder.step().decode(in, cells.beginCell());
    }
  }

  private boolean isNull(BlockInput in) throws IOException {
    return nullBranch != NO_UNION && in.readBranch() == (nullBranch == 1);
  }

  private long readNumber(BlockInput in) throws IOException {
    if (plain == CellDecoder.Plain.VARINT) {
      return in.readLong();
    }
    return plain == CellDecoder.Plain.DOUBLE
        ? in.readDoubleBits()
        : Integer.toUnsignedLong(in.readFloatBits());
  }

  private void putNull(int row) {
    if (plain == CellDecoder.Plain.BYTES) {
      ranges.lengths[row] = BytesVector.NULL;
    } else if (plain == CellDecoder.Plain.NO) {
      cells.addNull();
    } else {
      longs.nulls[row] = true;
      longs.mayHaveNulls = true;
    }
  }

  /** The rows so far, whose blocks are now in this array. */
  Vector vector(byte[] blocks) {
    ranges.bytes = blocks;
    return plain == CellDecoder.Plain.NO
        ? cells.build()
        : plain == CellDecoder.Plain.BYTES ? ranges : longs;
  }
}
