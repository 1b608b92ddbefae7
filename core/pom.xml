<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.constir</groupId>
    <artifactId>constir-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>constir-core</artifactId>
  <name>constir core</name>
  <description>Exact numbers, types, data layouts, uniqued constants, patterns and LLVM's syntax.</description>

  <dependencies>
    <dependency>
      <groupId>org.constir</groupId>
      <artifactId>constir-testing</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
