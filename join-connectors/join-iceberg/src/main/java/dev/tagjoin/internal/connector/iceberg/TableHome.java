package dev.tagjoin.internal.connector.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.sign.LogSign;
import dev.tagjoin.internal.storage.ManagedTables;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.hadoop.HadoopFileIO;

/**
 * Tells a table from a copy of it. Metadata names files and folders by their whole URIs, so a copy
 * would write into its original.
 */
final class TableHome {
  private static final int NAME_NODE_PORT = 8020;
  private static final Map<String, String> SAME_SCHEME =
      Map.of("s3a", "s3", "s3n", "s3", "abfss", "abfs", "wasbs", "wasb");

  private TableHome() {}

  /** A place in one spelling. */
  private record Address(String scheme, String authority, String path) {}

  /** Refuses a table whose metadata was found elsewhere than the table says that it is. */
  static void require(TablePlace place, TableMetadata table, Configuration conf)
      throws IOException {
    Path home = new Path(table.location());
    if (place instanceof FolderPlace folder) {
      if (!isSame(folder.path(), home, conf)) {
        throw copied(place, home);
      }
    } else if (table.metadataFileLocation() != null) {
      Path found = new Path(table.metadataFileLocation()).getParent();
      Path said =
          new Path(table.property(TableProperties.WRITE_METADATA_LOCATION, home + "/metadata"));
      // A catalog may keep metadata files in a place of its own, which then has another name.
      if (found.getName().equals(said.getName()) && !isSame(found, said, conf)) {
        throw copied(place, said.getParent());
      }
    }
    Path data = new Path(table.property(TableProperties.WRITE_DATA_LOCATION, home + "/data"));
    if (!data.isRoot() && isOriginal(data.getParent(), table, conf)) {
      throw Arguments.invalid(
          "The table %s was copied or moved from %t, and its %s still points there. Change"
              + " that property, or write to a new table.",
          place, data.getParent(), TableProperties.WRITE_DATA_LOCATION);
    }
  }

  // A copy whose location was mended, or names no store, may still send its data files home.
  private static boolean isOriginal(Path folder, TableMetadata table, Configuration conf)
      throws IOException {
    Path home = new Path(table.location());
    if (isSame(home, folder, conf)) {
      return false;
    }
    try {
      List<String> names =
          ManagedTables.stateFiles(LogSign.ICEBERG, folder, Storage.of(folder, conf));
      return !names.isEmpty()
          && Objects.equals(
              table.uuid(),
              TableMetadataParser.read(
                      new HadoopFileIO(conf), folder + "/metadata/" + Collections.max(names))
                  .uuid());
    } catch (IOException | RuntimeException noTableToBeSeen) {
      return false;
    }
  }

  private static InvalidJoinException copied(TablePlace place, Path home) {
    return Arguments.invalid(
        "The table %s%s was copied or moved from %t, and keeps its files there. Write to"
            + " that, or to a new table.",
        place instanceof FolderPlace ? "in " : "", place, home);
  }

  /**
   * Compares two locations without contacting the store of {@code said}, which may no longer exist.
   */
  private static boolean isSame(Path found, Path said, Configuration conf) throws IOException {
    Address wanted = addressOf(said, conf);
    return wanted.equals(addressOf(found, conf))
        || ("viewfs".equals(found.toUri().getScheme())
            && wanted.equals(addressOf(Storage.behindView(found, conf), conf)));
  }

  private static Address addressOf(Path place, Configuration conf) throws IOException {
    Path whole = place.toUri().getAuthority() == null ? Storage.qualify(place, conf) : place;
    if (Storage.isLocal(whole)) {
      return new Address("file", "", Storage.localFile(whole).getCanonicalPath());
    }
    URI uri = whole.toUri();
    String scheme =
        requireNonNullElse(uri.getScheme(), FileSystem.getDefaultUri(conf).getScheme())
            .toLowerCase(Locale.ROOT);
    String authority = requireNonNullElse(uri.getAuthority(), "").toLowerCase(Locale.ROOT);
    return new Address(
        SAME_SCHEME.getOrDefault(scheme, scheme),
        scheme.equals("hdfs") ? authority.replaceFirst(":" + NAME_NODE_PORT + "$", "") : authority,
        uri.getPath());
  }
}
