package dev.tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each option reaches the library. */
class OptionsTest {
  @TempDir File folder;

  @BeforeEach
  void writeInputs() throws IOException {
    SampleFiles.writeTo(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      employees => 1,张三,北京 2,李四,上海 3,王五,北京 4,赵六,广州 5,马七,广州
      employees @mixed.txt => 8,Ann,Oslo 9,Bo,
      employees @mixed.txt --sequence-file => 8,Ann,Oslo 9,Bo,
      join @staff.csv @places.csv --on loc => 1,Zoë,7,Köln 2,张三,8,北京 id,name,loc,city
      join @staff.csv @places.csv --on 3=1 --type ANTI -Dmapreduce.job.reduces=2 => 3,Ann,9 id,name,loc
      join @staff.csv @places.csv --on loc --type left --select id --indicator --output-delimiter ; => 1;both 2;both 3;left id;_source
      join @places.csv @bare.txt --on 1 --right-delimiter \\u0001 --right-no-header --no-quote --null \\N --keep-keys => 7,Köln,7,\"""a" loc,city,column1,column2
      join @staff.csv @latin.csv --on loc --right-encoding windows-1252 --select city --spreadsheet => Köln \uFEFFcity
      join @staff.csv @ragged.csv --on loc --bad-rows skip --expect one-to-one --select city => a city
      join @staff.csv @places.csv @twice.csv --on loc --select name,city_right => Zoë,a Zoë,b name,city_right
      """)
  void givesTheRows(String line, String rows) {
    Call call = Call.of(line, folder);

    assertThat(call.exitCode()).as(call.err()).isZero();
    assertThat(call.sortedLines()).isEqualTo(rows);
  }

  @Test
  void writesFilesAndNothingElseWhenQuiet() {
    Call call =
        Call.of(
            "join @staff.csv @ragged.csv --on loc -o @out.csv --single-file --rejects @rejects --unmatched @lone --report @r.json --tmp-dir @tmp --quiet",
            folder);

    assertThat(call).isEqualTo(new Call(0, "", ""));
    assertThat(new File(folder, "out.csv"))
        .content(UTF_8)
        .isEqualTo("id,name,loc,city\n1,Zoë,7,a\n");
    assertThat(new File(folder, "rejects")).isDirectoryContaining("glob:**part-*");
    assertThat(new File(folder, "lone/left")).isDirectoryContaining("glob:**part-*");
    assertThat(new File(folder, "r.json")).content().contains("\"rejected\" : 1");
    assertThat(new File(folder, "tmp")).isEmptyDirectory();
  }

  @Test
  void explainsTheTuning() {
    Call call =
        Call.of(
            "join @staff.csv @places.csv --on loc --explain --strategy sorted --primary left --bloom on --skew off --hot-key 7 --reducers 4 --split-size 1k --memory 2m",
            folder);

    assertThat(call.out())
        .contains(
            "Plan: sorted",
            "Primary: left",
            "splits of 1 KiB, 4 reducers, 2 MiB",
            "Bloom filter: 1 KiB on right",
            "spreads '7' over 4");
  }

  @Test
  void helpNamesTheOptions() {
    assertThat(Call.of("--help", folder).out()).contains("join", "employees");
    assertThat(Call.of("join --help", folder).out())
        .contains("--on", "--delimiter", "--expect", "--strategy");
    assertThat(Call.of("help join", folder)).isEqualTo(Call.of("join --help", folder));
  }

  /** The options in brackets are each needed: without one of them, the rows differ. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          @staff.csv @padded.csv --on 3=1 --right-skip-rows 1 [--key-types number] --select name => Zoë name
          @places.csv @sloppy.csv --on city [--trim] --select size => size spaced
          @places.csv @sloppy.csv --on city [--ignore-case] --select size => loud size
          @places.csv @sloppy.csv --on city [--normalize] --select size => apart size
          @sloppy.csv @sloppy.csv --on city [--nulls-match] --select size => apart loud none size spaced
          @trades.csv @ticks.csv --on k --as-of t [--direction forward] [--tolerance 5m] --select p => p soon
          @ticks.csv @ticks.csv --as-of t [--strict] --select p_right => before p_right soon
          @staff.csv @bands.csv --between loc=low,high [--closed high] [--open-ends] --select id,band => 1,up-to 2,within id,band
          @bands.csv @bands.csv --overlaps low,high [--open-ends] --type semi --select band => band up-to within
          @places.csv @moved.csv --on loc --compare [--changed-only] [--suffix _new] => 8,北京,Oslo,city loc,city,city_new,_changed
          @places.csv @moved.csv --on loc [--type full] [--merge] => 6,Rom 7,Köln 8,Oslo loc,city
          @staff.csv @places.csv --on loc --then @sloppy.csv --on city [--trim] --select id,size [--rename size=s] => 1,spaced id,s
          """)
  void eachOptionMakesADifference(String line, String rows) {
    givesTheRows("join " + line.replaceAll("[\\[\\]]", ""), rows);
    assertThat(Pattern.compile("\\[.*?]").matcher(line).results())
        .isNotEmpty()
        .allSatisfy(
            option -> {
              Call without =
                  Call.of(
                      "join " + line.replace(option.group(), "").replaceAll("[\\[\\]]", ""),
                      folder);
              assertThat(without.exitCode()).as(without.err()).isZero();
              assertThat(without.sortedLines()).as(option.group()).isNotEqualTo(rows);
            });
  }

  @Test
  void aNumericNameWinsOverAPosition() {
    givesTheRows("join @years.csv @places.csv --on 1 --select city", "Köln city");
  }

  @Test
  void completesCommandsOptionsAndChoicesInBash() throws IOException, InterruptedException {
    assumeTrue(new File("/bin/bash").canExecute());
    Files.writeString(folder.toPath().resolve("script"), Call.of("completion", folder).out());
    assertThat(complete("jo")).containsExactly("join");
    assertThat(complete("help jo")).containsExactly("join");
    assertThat(complete("join a b --right-no"))
        .containsExactlyInAnyOrder("--right-no-header", "--right-no-quote");
    assertThat(complete("join a b --type f")).containsExactly("full");
    assertThat(complete("join a b --expect one"))
        .containsExactlyInAnyOrder("one-to-one", "one-to-many");
    assertThat(complete("join a b --then sta")).containsExactly("staff.csv");
  }

  private List<String> complete(String words) throws IOException, InterruptedException {
    String script =
        """
        source ./script
        COMP_LINE="tagjoin $1"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_tagjoin
        printf '%s\\n' "${COMPREPLY[@]}"
        """;
    Process bash =
        new ProcessBuilder("/bin/bash", "-c", script, "bash", words)
            .directory(folder)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String offered = new String(bash.getInputStream().readAllBytes(), UTF_8);
    assertThat(bash.waitFor()).isZero();
    return offered.lines().toList();
  }

  @Test
  void aSidesOptionWinsOverTheGeneralOne() {
    givesTheRows(
        "join @staff.csv @latin.csv --on loc --encoding UTF-8 --right-encoding windows-1252 --delimiter ; --left-delimiter , --right-delimiter , --select city",
        "Köln city");
  }
}
