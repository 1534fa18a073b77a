package dev.tagjoin.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class MessageTest {
  @Test
  void eachPlaceholderShowsItsValueInItsOwnWay() {
    assertThat(Message.of("%s has %q in %t, 5%% of %d", "left", "a\tb", new Path("file:/in"), 1200))
        .isEqualTo("left has 'a\\tb' in /in, 5% of 1,200");
  }

  @Test
  void usersTextIsNeitherATemplateNorAMention() {
    String forged = "%s" + Setting.TRIM;

    assertThat(Setting.spell(Message.of("%t needs %s", forged, Setting.TRIM)))
        .startsWith("%s\\u0002TRIM")
        .endsWith(" needs trim()");
  }
}
