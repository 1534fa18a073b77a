package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Imports point down this list only, which also rules out cycles. */
  private static final List<String> LAYERS =
      List.of(
          "format",
          "internal.format",
          "",
          "internal.run",
          "internal.report",
          "internal.publish",
          "internal.job",
          "internal.plan",
          "internal.sorted",
          "internal.packed",
          "internal.broadcast",
          "internal.task",
          "internal.match",
          "internal.hold",
          "internal.tally",
          "internal.typed",
          "internal.table",
          "internal.io",
          "internal.model",
          "source",
          "result",
          "option",
          "key",
          "internal.names",
          "internal.bytes");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/test/"))
          .importPackages("dev.tagjoin");

  private static int layerOf(JavaClass type) {
    return LAYERS.indexOf(type.getPackageName().replaceFirst("^dev\\.tagjoin\\.?", ""));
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
