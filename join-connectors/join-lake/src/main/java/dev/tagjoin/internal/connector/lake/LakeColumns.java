package dev.tagjoin.internal.connector.lake;

import com.google.common.base.Suppliers;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The columns of a lake table, which all its files share, and what it takes to read them. */
final class LakeColumns implements Serializable {
  private static final long serialVersionUID = 1;

  final List<LakeField> fields;
  final TableSchema schema;
  private final transient Supplier<Optional<StoredFile>> model;

  private LakeColumns(List<LakeField> fields, Supplier<Optional<StoredFile>> model) {
    this.fields = fields;
    this.model = model;
    schema = LakeField.schemaOf(fields);
  }

  /** The footer of one file stands for all, and is read only if the planner asks for it. */
  LakeColumns(List<LakeField> fields, Optional<LoggedFile> largest, Configuration conf) {
    this(fields, Suppliers.memoize(() -> largest.map(file -> openOrNull(file, conf))));
  }

  private static @Nullable StoredFile openOrNull(LoggedFile file, Configuration conf) {
    try {
      return file.open(conf);
    } catch (IOException leftToTheJob) {
      return null;
    }
  }

  LakeColumns plus(LakeField last) {
    return new LakeColumns(Stream.concat(fields.stream(), Stream.of(last)).toList(), model);
  }

  /** Estimates what a reader of these fields needs. Only the client can ask. */
  long readMemory(List<LakeField> wanted) {
    return model.get().map(file -> file.file().readMemory(file.columnsOf(wanted))).orElse(0L);
  }
}
