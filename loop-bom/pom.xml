<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- The root's parent, not its child: importing this file must not pin anybody's third-party versions. -->
  <groupId>dev.loomloop</groupId>
  <artifactId>loop-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Loomloop BOM</name>
  <description>Matching versions of the Loomloop modules.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.loomloop</groupId>
        <artifactId>loop-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.loomloop</groupId>
        <artifactId>loop-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.loomloop</groupId>
        <artifactId>loop-fs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.loomloop</groupId>
        <artifactId>loop-workers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.loomloop</groupId>
        <artifactId>loop-reactor-bridge</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.loomloop</groupId>
        <artifactId>loop-test</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Declared in the first module built, so that Maven knows the prefix in "mvn spotless:check". -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.12.0</version>
      </plugin>
    </plugins>
  </build>
</project>
