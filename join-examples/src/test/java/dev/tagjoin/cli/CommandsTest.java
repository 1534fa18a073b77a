package dev.tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands beside join, from their words to their exit codes. */
class CommandsTest {
  @TempDir File folder;

  private void write(String name, String rows) throws IOException {
    Files.writeString(folder.toPath().resolve(name), rows.replace(' ', '\n') + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--type bogus", "--rename nothing"})
  void aWrongCallReplacesAnEarlierReport(String wrong, @TempDir File home) throws IOException {
    SampleFiles.writeTo(home);
    String call = "join @staff.csv @places.csv --on loc %s --report @r.json --report @r.html";
    assertThat(Call.of(call.formatted("--quiet"), home).exitCode()).isZero();

    assertThat(Call.of(call.formatted(wrong), home).exitCode()).isEqualTo(2);

    assertThat(new File(home, "r.json"))
        .content()
        .contains("\"failed\"")
        .doesNotContain("succeeded");
    assertThat(new File(home, "r.html")).content().contains(">failed<");
  }

  @Test
  void diffEndsWithFourAndKeepsItsRows() throws IOException {
    write("a.csv", "id,total,at 1,0.3,x 2,5,x");
    write("b.csv", "id,amount,at 1,0.31,y 2,6,y");
    Call differs =
        Call.of(
            "diff @a.csv @b.csv --on id --pair total=amount --within total=5% --ignore at --select id,_changed",
            folder);
    assertThat(differs)
        .extracting(Call::exitCode, Call::sortedLines)
        .containsExactly(4, "2,total,both id,_changed,_source");
    assertThat(differs.err()).contains("total at '2': '5' -> '6'");
    assertThat(Call.of("diff @a.csv @a.csv", folder).exitCode()).isZero();
    assertThat(Call.of("diff @a.csv @b.csv --on id --ignore at", folder).exitCode()).isEqualTo(4);
  }

  @Test
  void theOptionsThatADiffNamesAcceptItsDifferences() throws IOException {
    write(
        "a.csv",
        "id,pad,name,n,price,fee,cut,late 1,a,b,5,1.234,1,2026-03-01T10:00:00.1239,2026-03-01"
            + " 2,a,b,6,-7.777,2,2026-03-01T10:00:00.5554,2026-03-02");
    write(
        "b.csv",
        "id,pad,name,n,price,fee,cut,late 1,a\t,B,5.0,1.23,1.5,2026-03-01T10:00:00.123,2026-03-03"
            + " 2,a,b,06,-7.78,2.5,2026-03-01T10:00:00.555,2026-03-04");
    String call = "diff @a.csv @b.csv --on id ";
    String options = remedies(Call.of(call.strip(), folder));
    assertThat(options)
        .isEqualTo(
            "--trim-values --ignore-value-case --within n=0 --within price=0.005 --within fee=0.5"
                + " --within cut=0.001s --within late=2d");
    assertThat(Call.of(call + options, folder).err()).contains("The tables agree.");
  }

  @ParameterizedTest
  @CsvSource({
    "07:00:00, 07:00:00, '', --left-time-zone UTC-05:00 --within at=0s",
    "07:00:00, 08:00:00, '', --left-time-zone America/New_York --within at=0s",
    "07:00:00, 07:00:00, --types at=timestamp, --left-time-zone UTC-05:00",
    "11:00:00Z, 10:00:00Z, --left-types at=instant, --right-time-zone Europe/Berlin"
  })
  void theZoneThatADiffNamesAcceptsItsDifferences(
      String winter, String summer, String types, String remedy) throws IOException {
    write("a.csv", "id,at 1,2026-01-01T" + winter + " 2,2026-07-01T" + summer);
    write("b.csv", "id,at 1,2026-01-01T12:00:00 2,2026-07-01T12:00:00");
    String call = "diff @a.csv @b.csv --on id " + types + " ";
    assertThat(remedies(Call.of(call, folder))).isEqualTo(remedy);
    assertThat(Call.of(call + remedy, folder).err()).contains("The tables agree.");
  }

  private static String remedies(Call call) {
    return Pattern.compile("; (?:add|use|try) (--.*)")
        .matcher(call.err())
        .results()
        .map(found -> found.group(1))
        .collect(Collectors.joining(" "));
  }

  @Test
  void theRemedyForNullAgainstEmptyIsAnEmptyToken() throws IOException {
    write("a.jsonl", "{\"id\":1,\"v\":\"\"}");
    write("b.csv", "id,v 1,");
    assertThat(remedies(Call.of("diff @a.jsonl @b.csv --on id", folder))).isEqualTo("--null ''");
    assertThat(Call.of("diff @a.jsonl @b.csv --on id --null=", folder).exitCode()).isZero();
  }

  @Test
  void aLimitDecidesTheExitCodeOfADiff() throws IOException {
    write("a.csv", "id,v 1,a 2,b");
    write("b.csv", "id,v 1,a 2,c");
    assertThat(List.of("50%", "0", "1.5"))
        .map(limit -> Call.of("diff @a.csv @b.csv --on id --max-differences " + limit, folder))
        .map(Call::exitCode)
        .containsExactly(0, 4, 2);
  }

  @Test
  void applyTakesAFeed() throws IOException {
    write("t.csv", "id,v 1,a 2,b");
    write("c.csv", "key,v,seq,op 1,y,10,U 1,x,9,U 2,,1,D 3,c,1,I");
    Call call =
        Call.of("apply @t.csv @c.csv --on id=key --order-by seq --delete-where op=D", folder);
    assertThat(call.sortedLines()).isEqualTo("1,y 3,c id,v");
    assertThat(call.err()).contains("1 inserted, 1 updated, 1 deleted");
    assertThat(Call.of("apply @t.csv @c.csv --on id=key -o @out --append", folder).exitCode())
        .isEqualTo(2);
  }

  @Test
  void applyWritesOverItsOwnTable() throws IOException {
    write("t.csv", "id,v 1,a 2,b");
    write("c.csv", "id,v 2,x");
    Call call = Call.of("apply @t.csv @c.csv --on id -o @t.csv --overwrite", folder);
    assertThat(call.exitCode()).as(call.err()).isZero();
    assertThat(
            Call.of("join @t.csv @c.csv --on id --type left --select left.*", folder).sortedLines())
        .isEqualTo("1,a 2,x id,v");
  }

  @Test
  void describeShowsColumnsAndSuggestsAKey() throws IOException {
    write(
        "people.csv",
        "nr,home "
            + IntStream.range(0, 60)
                .mapToObj(row -> row + ",T" + row % 6)
                .collect(Collectors.joining(" ")));
    write(
        "towns.csv",
        "rank,code "
            + IntStream.range(0, 8)
                .mapToObj(row -> row + ",T" + row)
                .collect(Collectors.joining(" ")));
    assertThat(Call.of("describe @people.csv", folder).out())
        .contains("csv, ", "nr", "looks like", "T4");
    assertThat(Call.of("describe @people.csv @towns.csv", folder).out())
        .contains("suggest:\n  --on home=code   60 of 60 left rows match; unique on the right");
    assertThat(Call.of("describe @people.csv @towns.csv --json", folder).out())
        .startsWith("{\"left\":{\"format\":\"csv\"")
        .contains("\"on\":\"home=code\"");
  }
}
