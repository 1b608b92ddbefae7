<?xml version="1.0" encoding="UTF-8"?>
<!-- Holds the example to constir's own lint, so that pom.xml shows only what a user needs. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.constir</groupId>
    <artifactId>constir-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>miniopt-lint</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.constir</groupId>
      <artifactId>constir-folding</artifactId>
    </dependency>
  </dependencies>

  <build>
    <directory>target/lint</directory>
  </build>
</project>
