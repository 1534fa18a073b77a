package dev.tagjoin.internal.connector.jsonl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Documents;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonMembersTest {
  private static final String EVENT =
      """
      {"row": {"id":7},"source":{"v1":"3.4 é\\u0031","db":"shop","seq":"[\\"39\\",\\"40\\"]",\
      "ms":1767 ,"lsn":4012,"x":-1.5e1,"note":"a\\u0041\\n1","tx":{"n":1},"more":[1,"a"],"ok":true,\
      "min":null,"ns":17} , "tx":null,"op":"c","ms":1767225600,"us":17672256001,"ns":176}\
      """;

  private static final String ODD_CHARACTERS = "\"\\{}[],: \t\u0001\u007f`-.eEuA/é";

  /** Reads lines as a feed does: some of their fields, and some of their source's. */
  private static final class Reader {
    private final ByteBuilder text = new ByteBuilder();
    private final JsonScanner scanner = new JsonScanner(text);
    private final JsonMembers root = new JsonMembers(scanner, text);
    private final JsonMembers source = root.open(root.field("source"));
    private final List<JsonMembers.Field> ofRoot =
        List.of(root.field("op"), root.field("source"), root.field("absent"));
    private final List<JsonMembers.Field> ofSource =
        List.of(source.field("db"), source.field("lsn"), source.field("note"), source.field("tx"));

    Reader() {
      root.open(root.field("row"));
      root.skipUnasked();
      source.skipUnasked();
    }

    /** Returns all that can be asked about a line, or what is wrong with it. */
    String read(String line) {
      text.clear();
      try {
        List<Object> seen = new ArrayList<>(List.of(root.parse(scanner.begin(Slice.of(line)), 0)));
        describe(root, ofRoot, seen);
        JsonMembers.Field field = ofRoot.get(1);
        if (root.has(field) && field.value.text(text.array()).startsWith("{")) {
          describe(source, ofSource, seen);
        }
        return seen.toString();
      } catch (JsonScanner.Malformed e) {
        return e.getMessage();
      }
    }

    private void describe(JsonMembers object, List<JsonMembers.Field> asked, List<Object> seen) {
      JsonMembers.Field next = object.first();
      for (int index = 0; index < object.size(); index++, next = next.follower()) {
        seen.add(next.name);
      }
      for (JsonMembers.Field field : asked) {
        if (object.has(field)) {
          JsonValue value = field.value;
          seen.add(value.token + " " + value.text(text.array()));
          seen.add(value.token == JsonValue.Token.NUMBER && value.hasDigits ? value.digits : "");
        }
      }
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 8);
  }

  private static String changed(String line, Random random) {
    StringBuilder text = new StringBuilder(line);
    int at = 1 + random.nextInt(text.length() - 1);
    char old = text.charAt(at);
    switch (random.nextInt(8)) {
      case 0 -> text.deleteCharAt(at);
      case 1 -> text.insert(at, old);
      case 2 -> text.setLength(at);
      case 3, 4 ->
          text.setCharAt(at, ODD_CHARACTERS.charAt(random.nextInt(ODD_CHARACTERS.length())));
      default ->
          text.setCharAt(
              at,
              (char)
                  (Character.isDigit(old) ? '0' + random.nextInt(11) : '`' + random.nextInt(32)));
    }
    return text.toString();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aLineIsReadAlikeWhateverCameBeforeIt(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < 300; round++) {
      Reader practised = new Reader();
      String sample = round % 3 == 0 ? changed(EVENT, random) : EVENT;
      for (int count = 0; count < 12; count++) {
        String line = count < 2 || count % 2 == 0 ? sample : changed(sample, random);
        assertThat(practised.read(line)).as(line).isEqualTo(new Reader().read(line));
      }
    }
  }

  @Test
  void objectsThatDifferInDigitsAndSmallLettersAreNotParsedAgain() {
    Reader reader = new Reader();
    reader.read(EVENT);
    int start = reader.ofSource.get(1).start;

    String shifted = EVENT.replace(":7}", ":777}").replace("4012", "5999").replace("shop", "bank");
    assertThat(reader.read(shifted)).contains("STRING bank", "NUMBER 5999, 5999");
    assertThat(reader.ofSource.get(1).start).isEqualTo(start);
  }

  @Test
  void theLayoutTellsOfAFieldThatFollowsADamagedLine() {
    Reader reader = new Reader();
    reader.read("{\"a\":1,\"b\":2}");
    reader.read("{\"a\":1}");
    int layout = reader.root.layout();

    assertThat(reader.read("{\"a\":1,\"b\":2")).isEqualTo("It ends early");
    reader.read("{\"a\":1,\"b\":2}");

    assertThat(reader.root.layout()).isNotEqualTo(layout);
  }

  @Test
  void aStampRepeatsOnlyWithItsPinnedFields() {
    Reader reader = new Reader();
    reader.source.pin(reader.ofSource.get(0));
    reader.read(EVENT);
    reader.read(EVENT);
    long stamp = reader.source.stamp();
    assertThat(stamp).isNotEqualTo(Documents.Value.NO_STAMP);

    reader.read(EVENT.replace("4012", "5999"));
    assertThat(reader.source.stamp()).isEqualTo(stamp);
    for (int count = 0; count < 20; count++) {
      reader.read(EVENT.replace("shop", "bank"));
      assertThat(reader.source.stamp()).isNotEqualTo(stamp);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {",\"x\":1}}", "}}", " }}"})
  void wholeNumbersOfEveryLengthKeepTheirDigits(String rest) {
    String start = "{\"source\":{\"lsn\":";
    for (int length = 1; length <= 19; length++) {
      String number = "9081726354453627189".substring(0, length);
      assertThat(new Reader().read(start + number + rest))
          .contains("NUMBER " + number + ", " + number + "]");
      assertThat(new Reader().read(start + "0" + number + rest)).contains("leading zero");
    }
    assertThat(new Reader().read(start + "0" + rest)).contains("NUMBER 0, 0]");
  }
}
