<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.constir</groupId>
    <artifactId>constir-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>constir-inlining</artifactId>
  <name>constir inlining hints</name>
  <description>The build step that makes HotSpot honour @DontInline. Not installed.</description>

  <properties>
    <constir.unpublished>true</constir.unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.9.1</version>
    </dependency>
  </dependencies>
</project>
