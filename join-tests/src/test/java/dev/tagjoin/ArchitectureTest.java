package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Imports point down this list only. A name also stands for the packages below it. */
  private static final List<String> LAYERS =
      List.of(
          "format",
          "internal.object.avro",
          "",
          "internal.run",
          "internal.describe",
          "internal.report",
          "internal.hadoop",
          "internal.publish",
          "internal.planner",
          "internal.exchange",
          "internal.task",
          "internal.exchange.lookup",
          "internal.object",
          "internal.column",
          "internal.chain",
          "internal.operator",
          "internal.tally",
          "internal.buildside",
          "internal.hash",
          "internal.plan",
          "internal.connector",
          "internal.context",
          "internal.storage",
          "internal.stage",
          "internal.step",
          "internal.operator.io",
          "internal.hadoop.commit",
          "internal.connector.split",
          "source",
          "internal.type",
          "result",
          "option",
          "key",
          "internal.value",
          "internal.shipping",
          "internal.key",
          "internal.vector",
          "internal.message",
          "internal.bytes");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/test/"))
          .importPackages("dev.tagjoin");

  private static int layerOf(JavaClass type) {
    String name = type.getPackageName().replaceFirst("^dev\\.tagjoin\\.?", "");
    while (!LAYERS.contains(name) && name.contains(".")) {
      name = name.substring(0, name.lastIndexOf('.'));
    }
    return LAYERS.indexOf(name);
  }

  private static Stream<JavaClass> library() {
    return CLASSES.stream().filter(type -> !type.getPackageName().matches(".*\\.(cli|examples)"));
  }

  @Test
  void everyPackageIsALayer() {
    assertThat(library()).isNotEmpty().allMatch(type -> layerOf(type) >= 0);
  }

  @Test
  void importsPointDown() {
    assertThat(
            library()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(
                    use ->
                        use.getTargetClass().getPackageName().startsWith("dev.tagjoin")
                            && layerOf(use.getTargetClass()) < layerOf(use.getOriginClass())))
        .isEmpty();
  }

  @Test
  void packagesFormNoCycle() {
    SlicesRuleDefinition.slices()
        .matching("dev.tagjoin.internal.(**)")
        .should()
        .beFreeOfCycles()
        .check(CLASSES);
  }

  @Test
  void publicSignaturesShowNothingInternal() {
    assertThat(
            library()
                .filter(
                    type ->
                        !type.getPackageName().contains(".internal")
                            && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(
                    member ->
                        member.getModifiers().contains(JavaModifier.PUBLIC)
                            || member.getModifiers().contains(JavaModifier.PROTECTED))
                .filter(
                    member ->
                        member.getAllInvolvedRawTypes().stream()
                            .anyMatch(
                                type ->
                                    type.getName()
                                        .matches(
                                            ".*(\\.internal\\.|com\\.google\\.|fasterxml).*"))))
        .isEmpty();
  }
}
