<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>outside</groupId>
    <artifactId>outside</artifactId>
    <version>1</version>
  </parent>
  <artifactId>bridge</artifactId>
  <dependencies>
    <dependency>
      <groupId>dev.loomloop</groupId>
      <artifactId>loop-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loomloop</groupId>
      <artifactId>loop-reactor-bridge</artifactId>
    </dependency>
    <!-- Reactor logs through SLF4J when it finds it, and that warns unless the application has chosen a provider. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>2.0.20</version>
    </dependency>
  </dependencies>
</project>
