<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tagjoin</groupId>
    <artifactId>tagjoin-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>join-bench</artifactId>
  <description>Baselines, peers, data generators and microbenchmarks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tagjoin</groupId>
      <artifactId>join-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
    </dependency>
  </dependencies>
</project>
