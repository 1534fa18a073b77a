package dev.tagjoin.internal.data.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.ResultFormat;
import dev.tagjoin.internal.base.rows.ResultWriter;
import dev.tagjoin.internal.data.files.LineFile;
import dev.tagjoin.internal.data.text.CellStyle;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Writes the result as delimited text. */
final class TableOutput implements ResultFormat {
  private static final long serialVersionUID = 1;

  private final RowTemplate template;
  private final List<String> sourceNames;
  private final byte[] header;
  private final @Nullable String codec;

  TableOutput(
      RowTemplate template, List<String> sourceNames, byte[] header, @Nullable String codec) {
    this.template = template;
    this.sourceNames = sourceNames;
    this.header = header;
    this.codec = codec;
  }

  @Override
  public ResultWriter open(TaskAttemptContext context, @Nullable Path folder) throws IOException {
    return new Assembler(
        new LineFile(
            LineFile.partOf(requireNonNull(folder), "", context),
            header,
            codec,
            context.getConfiguration()));
  }

  private final class Assembler implements ResultWriter {
    private final LineFile file;
    private final ByteBuilder out;
    private final RowTemplate.Run[] runs = template.runs().toArray(RowTemplate.Run[]::new);
    private final int[] pieceCounts =
        template.pieces().stream().mapToInt(pieces -> pieces.columns().size()).toArray();
    private final CellStyle style = template.pieces().get(0).style();
    private final byte delimiter = style.delimiter();
    private final Slice[] names =
        sourceNames.stream().map(name -> Slice.of(name.getBytes(UTF_8))).toArray(Slice[]::new);
    private final Slice both = Slice.of("both".getBytes(UTF_8));
    private final ByteBuilder indicator = new ByteBuilder();
    private final Slice view = new Slice();

    Assembler(LineFile file) {
      this.file = file;
      this.out = file.line();
    }

    @Override
    public void write(@Nullable Slice[] rows) throws IOException {
      int start = out.length();
      for (int i = 0; i < runs.length; i++) {
        if (i > 0) {
          out.write(delimiter);
        }
        int source = runs[i].source();
        Slice row = source == ResultColumns.INDICATOR ? null : rows[source];
        if (row != null) {
          out.write(
              pieceCounts[source] == 1
                  ? row
                  : Pieces.get(row, runs[i].piece(), pieceCounts[source], view));
        } else if (source == ResultColumns.INDICATOR) {
          writeIndicator(rows);
        } else {
          writeAbsent(runs[i].keyParts(), rows);
        }
      }
      CellStyle.avoidBlankLine(start, out);
      file.endLine();
    }

    private void writeAbsent(List<Integer> keyParts, @Nullable Slice[] rows) {
      for (int column = 0; column < keyParts.size(); column++) {
        if (column > 0) {
          out.write(delimiter);
        }
        int part = keyParts.get(column);
        for (int source = 1; part >= 0 && source < rows.length; source++) {
          Slice row = rows[source];
          if (row != null) {
            out.write(
                Pieces.get(
                    row, template.keyPieces().get(source).get(part), pieceCounts[source], view));
            break;
          }
        }
      }
    }

    private void writeIndicator(@Nullable Slice[] rows) {
      indicator.clear();
      for (int source = 0; source < rows.length; source++) {
        if (rows[source] != null) {
          if (indicator.length() > 0) {
            indicator.write('+');
          }
          indicator.write(names[source]);
        }
      }
      style.write(
          rows.length == 2 && rows[0] != null && rows[1] != null ? both : indicator.viewIn(view),
          out);
    }

    @Override
    public long written() {
      return file.lines();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
