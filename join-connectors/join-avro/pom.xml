<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tagjoin</groupId>
    <artifactId>join-connectors</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>join-avro</artifactId>
  <description>Avro files, as tables and as records.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro-mapred</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.10</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <properties>
    <javadoc.files>dev/tagjoin/format/*.java</javadoc.files>
    <javadoc.strict>true</javadoc.strict>
    <javadoc.checks>all,-missing</javadoc.checks>
  </properties>
</project>
