package dev.loomloop.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Runs a main class in a JVM of its own, on the tests' class path and in their mode: for what needs a small heap or a
 * JVM flag, or might crash or hang.
 */
public final class ChildJvm {
    private static final Duration LIMIT = Duration.ofSeconds(50);

    private final Class<?> main;
    private final List<String> flags = new ArrayList<>(TestMode.jvmFlags());

    /** How the child ended, with its standard output and error interleaved. */
    public record Result(int exitCode, String output) {
        /** The output, after checking that the exit code is 0. */
        public String successfulOutput() {
            assertThat(exitCode).as("exit code, after:%n%s", output).isZero();
            return output;
        }
    }

    private ChildJvm(Class<?> main) {
        this.main = main;
    }

    public static ChildJvm of(Class<?> main) {
        return new ChildJvm(main);
    }

    public ChildJvm flags(String... more) {
        flags.addAll(List.of(more));
        return this;
    }

    /** Caps the heap. Running out of it ends the child, whoever catches the error. */
    public ChildJvm heapMegabytes(int megabytes) {
        return flags("-Xmx" + megabytes + "m", "-XX:+ExitOnOutOfMemoryError");
    }

    /** Runs the child to its end, or kills it and fails the test. */
    public Result run(String... args) throws IOException, InterruptedException {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dstdout.encoding=UTF-8"));
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(args));

        Path log = Files.createTempFile("child-jvm", ".log");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            boolean ended = child.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS);
            String output = new String(Files.readAllBytes(log), UTF_8);
            assertThat(ended).as("ended within %s, after:%n%s", LIMIT, output).isTrue();
            return new Result(child.exitValue(), output);
        } finally {
            child.destroyForcibly();
            Files.delete(log);
        }
    }
}
