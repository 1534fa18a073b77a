package dev.tagjoin;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.tagjoin.internal.connector.sign.LogSign;
import dev.tagjoin.internal.operator.OneSource;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.option.FileFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Imports point down this list only. A name also stands for the packages below it. */
  private static final List<String> LAYERS =
      List.of(
          "format",
          "",
          "internal.object.parquet",
          "internal.run",
          "internal.hadoop.cluster",
          "internal.hadoop.embedded",
          "internal.object.avro",
          "internal.hadoop",
          "internal.object",
          "internal.report",
          "internal.column",
          "internal.exchange.packed",
          "internal.exchange.sorted",
          "internal.publish",
          "internal.exchange.shuffle",
          "internal.plan.rule",
          "internal.planner",
          "internal.connector.delta",
          "internal.connector.folder",
          "internal.connector.iceberg",
          "internal.operator.match",
          "internal.operator.history",
          "internal.operator.fold",
          "internal.plan",
          "internal.task",
          "internal.connector.lake",
          "internal.connector",
          "internal.connector.feed",
          "internal.exchange.lookup",
          "internal.operator.compare",
          "internal.operator.join",
          "internal.connector.avro",
          "internal.connector.csv",
          "internal.connector.jsonl",
          "internal.connector.orc",
          "internal.connector.parquet",
          "internal.connector.write",
          "internal.operator",
          "internal.connector.format",
          "internal.connector.text",
          "internal.describe",
          "internal.connector.scan",
          "internal.tally",
          "internal.buildside",
          "internal.chain",
          "internal.columnar",
          "internal.context",
          "internal.storage",
          "source",
          "internal.connector.sign",
          "internal.operator.io",
          "internal.step",
          "internal.type",
          "internal.argument",
          "internal.connector.split",
          "internal.hash",
          "internal.stage",
          "internal.value",
          "key",
          "internal.hadoop.commit",
          "internal.key",
          "internal.shipping",
          "internal.vector",
          "result",
          "internal.bytes",
          "internal.memory",
          "internal.message",
          "option");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/test/"))
          .withImportOption(location -> !location.contains("/internal/mustache/"))
          .importPackages("dev.tagjoin");

  private static int layerOf(JavaClass type) {
    String name = type.getPackageName().replaceFirst("^dev\\.tagjoin\\.?", "");
    while (!LAYERS.contains(name) && name.contains(".")) {
      name = name.substring(0, name.lastIndexOf('.'));
    }
    return LAYERS.indexOf(name);
  }

  static Stream<JavaClass> library() {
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
                        use.getTargetClass()
                                .getPackageName()
                                .matches("dev\\.tagjoin(?!.*mustache).*")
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
  void thePlannerAndTheExchangesKnowAnOperatorByItsNeedsAlone() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..internal.planner..",
            "..internal.exchange..",
            "..internal.task..",
            "..internal.hadoop..",
            "..internal.buildside..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "..operator.join",
                    "..operator.compare",
                    "..operator.fold",
                    "..operator.history",
                    "..internal.column",
                    "..internal.object")
                .or(equivalentTo(Operation.class))
                .or(equivalentTo(OneSource.class)))
        .check(CLASSES);
  }

  @Test
  void onlyConnectorsAndThePublicApiNameAFormat() {
    assertThat(
            library()
                .filter(
                    type ->
                        type.getPackageName()
                            .matches(".*internal\\.(?!connector|object\\.(avro|parquet)).*"))
                .flatMap(type -> type.getFieldAccessesFromSelf().stream())
                .filter(
                    use ->
                        use.getTargetOwner().isEquivalentTo(FileFormat.class)
                            || use.getTargetOwner().isEquivalentTo(LogSign.class)))
        .isEmpty();
  }

  // The package value only caches a configuration for each class loader.
  @Test
  void noRunsStateHidesInAThread() {
    noClasses()
        .that()
        .resideInAPackage("dev.tagjoin.internal..")
        .and()
        .resideOutsideOfPackage("..internal.value")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ThreadLocal.class)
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
