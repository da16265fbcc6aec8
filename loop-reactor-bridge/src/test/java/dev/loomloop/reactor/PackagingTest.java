package dev.loomloop.reactor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Loop;
import dev.loomloop.core.EventLoop;
import dev.loomloop.reactor.app.SmallestApplication;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.Publisher;
import org.slf4j.MDC;
import reactor.core.publisher.Mono;

class PackagingTest {
    @Test
    void runsOnTheReactorThatTheBuildNames() {
        assertThat(jarOf(Mono.class)).contains("reactor-core-" + System.getProperty("loomloop.test.reactor", "3.9"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void worksWithoutMicrometer(boolean asModules, @TempDir Path directory) throws Exception {
        String libraries = Stream.of(
                        Loop.class,
                        EventLoop.class,
                        ReactorBridge.class,
                        Mono.class,
                        Publisher.class,
                        MDC.class,
                        Class.forName("org.jctools.queues.MessagePassingQueue"),
                        Class.forName("org.jctools.queues.varhandle.MpscUnboundedVarHandleArrayQueue"))
                .map(PackagingTest::jarOf)
                .collect(Collectors.joining(File.pathSeparator));
        Path output = directory.resolve("output");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(
                asModules
                        ? List.of(
                                "-p",
                                libraries,
                                "--add-modules",
                                "ALL-MODULE-PATH",
                                "-cp",
                                jarOf(SmallestApplication.class))
                        : List.of("-cp", libraries + File.pathSeparator + jarOf(SmallestApplication.class)));
        command.add(SmallestApplication.class.getName());
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            child.waitFor();
        } finally {
            child.destroyForcibly();
        }
        assertThat(Files.readString(output)).contains("user ada", "A Mono cannot be the result");
    }

    private static String jarOf(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }
}
