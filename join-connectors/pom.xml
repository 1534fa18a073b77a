<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tagjoin</groupId>
    <artifactId>tagjoin-parent</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>join-connectors</artifactId>
  <packaging>pom</packaging>
  <description>What every connector depends on.</description>

  <modules>
    <module>join-avro</module>
    <module>join-parquet</module>
    <module>join-orc</module>
    <module>join-lake</module>
    <module>join-iceberg</module>
    <module>join-delta</module>
    <module>join-bom</module>
  </modules>

  <properties>
    <!-- A connector without a public API documents its internal classes, whose comments may link to private ones. -->
    <javadoc.strict>false</javadoc.strict>
    <javadoc.checks>none</javadoc.checks>
  </properties>

  <!--
    Of two versions of a library, a user's Maven takes the one nearer to the user's POM, and at equal
    depth the one listed first. It ignores the versions that our parent manages. Hadoop's libraries
    lie at depth three. So each connector itself names every library whose version matters, here or
    in its own POM, even one that it would get anyway. That puts ours at depth two, in any order.
  -->
  <dependencies>
    <dependency>
      <groupId>dev.tagjoin</groupId>
      <artifactId>join-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
  </dependencies>
</project>
