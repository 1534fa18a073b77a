package dev.tagjoin.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.storage.Compression;
import dev.tagjoin.internal.storage.Storage;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcUtils;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Stores a {@link Peer}'s files with a codec and metadata, and tells how a file is stored. */
public record StoredPeer(Peer peer, String codec) {
  private static final Configuration CONF = new Configuration();
  private static final byte[] NOTE = {0, (byte) 0xFF, 'x'};

  /** What ends the name of a file. */
  public String suffix() {
    return peer.suffix() + (peer.isText() && !codec.isEmpty() ? "." + codec : "");
  }

  /** Copies a file of the peer. */
  public void store(Path plain, Path to) throws IOException, SQLException {
    File file = Workspace.local(to);
    Files.createDirectories(file.toPath().getParent());
    switch (peer) {
      case CSV, JSONL -> {
        try (OutputStream out =
            Compression.compressAlone(
                new FileOutputStream(file), new Compression(CONF).ofSuffix(to), CONF)) {
          out.write(("\uFEFF" + Workspace.read(plain)).getBytes(UTF_8));
        }
      }
      case PARQUET ->
          Duck.run(
              "COPY (FROM read_parquet(?)) TO ? (FORMAT parquet, COMPRESSION "
                  + codec
                  + ", FIELD_IDS 'auto', KV_METADATA {owner: 'Zoë'})",
              plain,
              to);
      case ORC -> storeOrc(plain, file);
      case AVRO -> {
        try (DataFileReader<Object> in =
                new DataFileReader<>(Workspace.local(plain), new GenericDatumReader<>());
            DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
          in.getSchema().addProp("owner", "Zoë");
          out.setCodec(CodecFactory.fromString(codec))
              .setMeta("note", NOTE)
              .create(in.getSchema(), file);
          for (Object record : in) {
            out.append(record);
          }
        }
      }
    }
  }

  private void storeOrc(Path plain, File file) throws IOException {
    try (Reader in = orc(Workspace.local(plain));
        RecordReader rows = in.rows()) {
      TypeDescription type = in.getSchema().clone();
      type.getChildren().get(0).setAttribute("comment", "the first");
      Path path = Storage.localPath(file);
      try (Writer out =
          OrcFile.createWriter(
              path,
              OrcFile.writerOptions(CONF)
                  .fileSystem(Storage.of(path, CONF))
                  .setSchema(type)
                  .setProlepticGregorian(true)
                  .compress(CompressionKind.valueOf(codec)))) {
        out.addUserMetadata("note", ByteBuffer.wrap(NOTE));
        for (VectorizedRowBatch batch = type.createRowBatch(); rows.nextBatch(batch); ) {
          out.addRowBatch(batch);
        }
      }
    }
  }

  /** Opens a file with ORC's library. */
  public static Reader orc(File file) throws IOException {
    Path path = Storage.localPath(file);
    return OrcFile.createReader(
        path,
        OrcFile.readerOptions(CONF)
            .filesystem(Storage.of(path, CONF))
            .convertToProlepticGregorian(true));
  }

  /** The rows of a file, for {@link Field#settle}. */
  public List<?> read(File file, Workspace work) throws IOException, SQLException {
    return peer.read(peer.isText() ? Workspace.local(work.file(text(file).substring(1))) : file);
  }

  private static String text(File file) throws IOException {
    try (InputStream in =
        Compression.decompress(
            new FileInputStream(file),
            new Compression(CONF).ofSuffix(Storage.localPath(file)),
            CONF)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** A file's types, codec and metadata. */
  public List<String> describe(File file) throws IOException, SQLException {
    List<String> facts =
        new ArrayList<>(List.of(file.getName().substring(file.getName().indexOf('.'))));
    Path path = Storage.localPath(file);
    switch (peer) {
      case CSV, JSONL ->
          facts.add(text(file).charAt(0) + (text(file).endsWith("\r\n") ? "CRLF" : "LF"));
      case PARQUET -> {
        facts.addAll(Duck.run("SELECT * EXCLUDE (file_name) FROM parquet_schema(?)", path));
        facts.addAll(Duck.run("SELECT key::text, value::text FROM parquet_kv_metadata(?)", path));
        facts.addAll(Duck.run("SELECT DISTINCT compression FROM parquet_metadata(?)", path));
      }
      case ORC -> {
        try (Reader in = orc(file)) {
          facts.add(in.getCompressionKind() + " " + OrcUtils.getOrcTypes(in.getSchema()));
          in.getMetadataKeys()
              .forEach(key -> facts.add(key + ISO_8859_1.decode(in.getMetadataValue(key))));
        }
      }
      case AVRO -> {
        try (DataFileReader<Object> in = new DataFileReader<>(file, new GenericDatumReader<>())) {
          in.getMetaKeys().forEach(key -> facts.add(key + new String(in.getMeta(key), ISO_8859_1)));
        }
      }
    }
    return facts;
  }
}
