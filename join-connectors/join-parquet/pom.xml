<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tagjoin</groupId>
    <artifactId>join-connectors</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>join-parquet</artifactId>
  <description>Parquet files, as tables and as records.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tagjoin</groupId>
      <artifactId>join-avro</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-hadoop</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-avro</artifactId>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
    </dependency>
  </dependencies>

  <properties>
    <javadoc.files>dev/tagjoin/format/*.java</javadoc.files>
    <javadoc.strict>true</javadoc.strict>
    <javadoc.checks>all,-missing</javadoc.checks>
  </properties>
</project>
