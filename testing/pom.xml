<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.constir</groupId>
    <artifactId>constir-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>constir-testing</artifactId>
  <name>constir test helpers</name>
  <description>What the tests of all modules share. Not installed.</description>

  <properties>
    <constir.unpublished>true</constir.unpublished>
    <!-- This is test code, although Maven calls it main. -->
    <nullaway.severity>OFF</nullaway.severity>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>
</project>
