<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level [%thread] %logger: %message%n</pattern>
    </encoder>
  </appender>
  <!-- It warns of each client that resets its connection. -->
  <logger name="reactor.netty.channel.FluxReceive" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
