package dev.tagjoin.internal.publish;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.tagjoin.internal.connector.folder.OutputFiles;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.storage.Rights;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.storage.UnfinishedWrites;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A change of an output's files, written down so that whoever holds its lock next can take it back
 * or complete it. Readers refuse a folder that has a journal.
 *
 * <p>The undo journal is written before any new file appears. The redo journal is written when all
 * of them are there, before any old file goes. A change that removes no rows has no redo journal:
 * it is committed when the undo journal goes, so a table that readers refuse never has it
 * committed.
 *
 * @param added the paths of the new files, from the folder
 * @param mark if their paths are not known yet, what all their names contain
 * @param removed the paths of the old files that go
 * @param oldMarker what {@code _SUCCESS} held, if it was there
 */
record Journal(
    List<String> added, @Nullable String mark, List<String> removed, @Nullable String oldMarker) {
  private static final String END = "end";

  /** Takes back or completes the changes of the journals among these names. */
  static void repair(Path folder, List<String> names, Configuration conf) throws IOException {
    OutputFolder files = new OutputFolder(folder, conf);
    Set<String> runs =
        names.stream()
            .filter(UnfinishedWrites::isJournal)
            .map(name -> name.substring(0, name.lastIndexOf('.')))
            .collect(Collectors.toSet());
    for (String run : runs) {
      Journal redo = read(files, run + UnfinishedWrites.REDO);
      // A run that was taken for dead can write its redo journal after its files were taken back.
      if (redo != null && (files.hasAll(redo.added) || !files.hasAll(redo.removed))) {
        redo.complete(files, run);
      } else {
        Journal undo = redo != null ? redo : read(files, run + UnfinishedWrites.UNDO);
        if (undo != null) {
          undo.takeBack(files, run);
        } else {
          files.delete(List.of(run + UnfinishedWrites.REDO, run + UnfinishedWrites.UNDO));
        }
      }
    }
    // The rights of the old marker went with the run that was killed, so the new one takes a
    // part's.
    if (!runs.isEmpty()
        && Storage.hasRealFolders(folder, conf)
        && files.hasAll(List.of(OutputFolder.SUCCESS))) {
      Rights.copy(
          Map.of(
              files.pathOf(OutputFolder.SUCCESS),
              new RightsModels(files.list(), conf).ofPartIn("")),
          conf);
    }
  }

  void complete(OutputFolder files, String run) throws IOException {
    files.delete(removed);
    files.markSuccess();
    files.delete(List.of(run + UnfinishedWrites.UNDO));
    files.delete(List.of(run + UnfinishedWrites.REDO));
  }

  void takeBack(OutputFolder files, String run) throws IOException {
    files.delete(List.of(run + UnfinishedWrites.REDO));
    files.removeMarker();
    files.delete(newFiles(files));
    if (oldMarker != null) {
      files.write(OutputFolder.SUCCESS, oldMarker.getBytes(ISO_8859_1));
    }
    files.delete(List.of(run + UnfinishedWrites.UNDO));
  }

  List<String> newFiles(OutputFolder files) throws IOException {
    return mark == null
        ? added
        : files.list().entries().stream()
            .filter(entry -> OutputFolder.isContent(entry) && entry.name().contains(mark))
            .map(OutputFiles.Entry::path)
            .toList();
  }

  /** One line for each value, URL-encoded after a word. The last line shows that it is whole. */
  void write(OutputFolder files, String name) throws IOException {
    StringBuilder text = new StringBuilder();
    BiConsumer<String, String> line =
        (word, value) ->
            text.append(word).append(' ').append(URLEncoder.encode(value, UTF_8)).append('\n');
    added.forEach(path -> line.accept("add", path));
    removed.forEach(path -> line.accept("remove", path));
    Optional.ofNullable(mark).ifPresent(value -> line.accept("mark", value));
    Optional.ofNullable(oldMarker).ifPresent(value -> line.accept("marker", value));
    files.write(name, (text + END + "\n").getBytes(UTF_8));
  }

  /** Returns null if it is missing or was cut short, in which case its run had not acted on it. */
  private static @Nullable Journal read(OutputFolder files, String name) throws IOException {
    byte[] bytes = files.read(name);
    List<String> lines = bytes == null ? List.of() : new String(bytes, UTF_8).lines().toList();
    if (!lines.contains(END)) {
      return null;
    }
    ListMultimap<String, String> values = ArrayListMultimap.create();
    for (String line : lines.subList(0, lines.indexOf(END))) {
      int space = line.indexOf(' ');
      values.put(
          line.substring(0, space + 1).strip(),
          URLDecoder.decode(line.substring(space + 1), UTF_8));
    }
    for (String path : Iterables.concat(values.get("add"), values.get("remove"))) {
      if (Splitter.on('/').splitToList(path).stream().anyMatch(Set.of("", ".", "..")::contains)) {
        throw new IOException(
            "The journal "
                + Display.path(files.pathOf(name))
                + " names a file outside its folder.");
      }
    }
    return new Journal(
        values.get("add"),
        Iterables.getFirst(values.get("mark"), null),
        values.get("remove"),
        Iterables.getFirst(values.get("marker"), null));
  }
}
