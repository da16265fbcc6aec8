<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.loomloop</groupId>
    <artifactId>loomloop</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>loop-fs</artifactId>
  <name>Loomloop files</name>
  <description>Node's file operations as promises and streams, over a shared pool of threads.</description>

  <dependencies>
    <dependency>
      <groupId>dev.loomloop</groupId>
      <artifactId>loop-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loomloop</groupId>
      <artifactId>loop-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.loomloop</groupId>
      <artifactId>loop-core</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
