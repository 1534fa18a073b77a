package dev.tagjoin.internal.connector.feed;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Draws the lines of a feed in one of Debezium's forms. Most are alike, and some are damaged. */
final class DrawnFeed {
  private static final String UNAVAILABLE = "'__debezium_unavailable_value'";
  private static final String ODD_CHARACTERS = "\"\\{}[],: \t\u0001`-.eE0uA=é";
  private static final List<String> ODD_VALUES =
      List.of(
          "null",
          "true",
          "-0",
          "007",
          "1.5",
          "1e3",
          "5000000000",
          "12345678901234567890123",
          "''",
          "'7'",
          "'a\\u0041\\n'",
          "'\\q'",
          "'not Base64'",
          "{'a' : [1]}",
          UNAVAILABLE);

  /** The forms of an event. */
  enum Form {
    BARE,
    WRAPPED,
    FLAT
  }

  private final Random random;
  private final Form form;
  private final int oddOneIn;
  private final boolean hasOldRows;
  private final boolean hasSpaces;
  private long position = 9_900;
  private String typeOfN = "int32";

  /** About one in {@code oddOneIn} values is odd, and as many lines are damaged. */
  DrawnFeed(Random random, Form form, int oddOneIn) {
    this.random = random;
    this.form = form;
    this.oddOneIn = oddOneIn;
    hasOldRows = random.nextBoolean();
    hasSpaces = random.nextInt(4) == 0;
  }

  String lines(int count) {
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < count; line++) {
      String event = event().replace('\'', '"');
      event = hasSpaces ? event.replace("\":", "\": ") : event;
      text.append(line > 0 && isOdd() ? damaged(event) : event);
      text.append(isOdd() ? " \r\n\n" : "\n");
    }
    return text.toString();
  }

  private boolean isOdd() {
    return random.nextInt(oddOneIn) == 0;
  }

  private String usually(Object value) {
    return isOdd() ? ODD_VALUES.get(random.nextInt(ODD_VALUES.size())) : value.toString();
  }

  private String event() {
    if (random.nextInt(20) == 0) {
      return form == Form.WRAPPED ? "{'schema':null,'payload':null}" : "null";
    }
    char op = "uuuuuuuuuuuuccddrm".charAt(random.nextInt(18));
    int key = random.nextInt(2000) - 100;
    position += random.nextInt(9);
    String lsn = usually(position);
    String time = usually(position * 1000);
    String table = isOdd() ? "t2" : "t";
    if (form == Form.FLAT) {
      return "{%s,'__op':'%s','__table':'%s','__lsn':%s,'__source_ts_ms':%s}"
          .formatted(row(key), op, table, lsn, time);
    }
    boolean hasOld = op == 'd' || (op == 'u' && hasOldRows);
    String envelope =
        ("{'before':%s,'after':%s,'source':{'version':'3.4','ts_ms':%s,'thread':%s,'user':'%s',"
                + "'db':'d','table':'%s','txId':%d,'lsn':%s,'xmin':null},'op':'%s','ts_us':%d}")
            .formatted(
                hasOld ? "{" + row(isOdd() ? key + 1 : key) + "}" : "null",
                op == 'd' ? "null" : "{" + row(key) + "}",
                time,
                usually(12),
                random.nextBoolean() ? "ann" : "Bo",
                table,
                position / 10,
                lsn,
                op,
                position);
    return form == Form.BARE ? envelope : wrapped(envelope);
  }

  private String wrapped(String envelope) {
    typeOfN = isOdd() && random.nextInt(4) == 0 ? "int" + (16 << random.nextInt(3)) : typeOfN;
    return ("{'schema':{'type':'struct','fields':[{'type':'struct','field':'after','fields':["
            + "{'field':'n','type':'%s'}]}]},'payload':%s}")
        .formatted(typeOfN, envelope);
  }

  private String row(int key) {
    List<String> members = new ArrayList<>();
    members.add("'k':" + usually(key));
    members.add("'n':" + usually(random.nextInt(40_000)));
    String note = "'" + "note of some length, and more".substring(random.nextInt(29)) + "'";
    members.add("'note':" + usually(random.nextInt(9) == 0 ? UNAVAILABLE : note));
    members.add("'price':" + usually("'AP" + (char) ('A' + random.nextInt(26)) + "r'"));
    members.add("'ratio':" + usually(random.nextInt(999) / 8.0));
    if (position % 400 < 300) {
      members.add("'flag':" + usually(random.nextBoolean()));
    }
    return String.join(",", members);
  }

  private String damaged(String line) {
    StringBuilder text = new StringBuilder(line);
    int at = 1 + random.nextInt(text.length() - 1);
    switch (random.nextInt(5)) {
      case 0 -> text.deleteCharAt(at);
      case 1 -> text.insert(at, text.charAt(at));
      case 2 -> text.setLength(at);
      case 3 -> text.setCharAt(at, (char) ('a' + random.nextInt(19)));
      default -> text.setCharAt(at, ODD_CHARACTERS.charAt(random.nextInt(ODD_CHARACTERS.length())));
    }
    return text.toString();
  }
}
