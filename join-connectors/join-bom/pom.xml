<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would replace a user's own. -->
  <groupId>dev.tagjoin</groupId>
  <artifactId>join-bom</artifactId>
  <version>1.2.0</version>
  <packaging>pom</packaging>
  <description>Keeps the library and its connectors at one version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.tagjoin</groupId>
        <artifactId>join-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tagjoin</groupId>
        <artifactId>join-avro</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tagjoin</groupId>
        <artifactId>join-parquet</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tagjoin</groupId>
        <artifactId>join-orc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tagjoin</groupId>
        <artifactId>join-lake</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tagjoin</groupId>
        <artifactId>join-iceberg</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tagjoin</groupId>
        <artifactId>join-delta</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
    </plugins>
  </build>
</project>
