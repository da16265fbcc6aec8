<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.loomloop</groupId>
    <artifactId>loomloop</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>loop-test</artifactId>
  <name>Loomloop test support</name>
  <description>An extension for JUnit 5 and 6, and seeded exploration of completion orders.</description>

  <dependencies>
    <dependency>
      <groupId>dev.loomloop</groupId>
      <artifactId>loop-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <!-- The user's own JUnit, whether 5 or 6. -->
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.loomloop</groupId>
      <artifactId>loop-fs</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
