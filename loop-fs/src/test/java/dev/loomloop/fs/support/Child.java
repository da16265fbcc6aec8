package dev.loomloop.fs.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loomloop.core.support.TestMode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A JVM in the tests' mode, for what needs its own limits, user, locale or signals. Its argument is a directory. */
public final class Child {
    private final Class<?> main;
    private final Path directory;
    private final List<String> wrapper = new ArrayList<>();
    private final List<String> flags = new ArrayList<>(TestMode.jvmFlags());
    private final Map<String, String> environment = new HashMap<>();
    private String classPath = System.getProperty("java.class.path");

    private Child(Class<?> main, Path directory) {
        this.main = main;
        this.directory = directory;
    }

    public static Child of(Class<?> main, Path directory) {
        return new Child(main, directory);
    }

    public Child flags(String... more) {
        flags.addAll(List.of(more));
        return this;
    }

    public Child environment(Map<String, String> more) {
        environment.putAll(more);
        return this;
    }

    public Child descriptorLimit(int limit) {
        return ulimit("-n " + limit);
    }

    /** A write past this size of a file is cut short and then fails, as on a disk that fills up. */
    public Child fileSizeLimit(int bytes) {
        return ulimit("-f " + bytes / 512);
    }

    private Child ulimit(String setting) {
        wrapper.addAll(List.of("sh", "-c", "ulimit " + setting + " && exec \"$@\"", "sh"));
        return this;
    }

    /** Root may do anything, so it hands over to nobody, with a copy of the class path which that user can read. */
    public Child unprivileged(Path scratch) throws Exception {
        if ((int) Files.getAttribute(directory, "unix:uid") != 0) {
            return this;
        }
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/setpriv")), "root needs setpriv");
        List<String> copies = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            if (Files.exists(Path.of(entry)) && !entry.isEmpty() && !entry.contains("junit")) {
                copies.add(scratch.resolve(copies.size() + ".jar").toString());
                Fixtures.exec("cp", "-r", entry, copies.getLast());
            }
        }
        Fixtures.exec("chmod", "-R", "a+rwX", scratch.toString(), directory.toString());
        classPath = String.join(File.pathSeparator, copies);
        wrapper.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        return this;
    }

    /** It is killed if it outlives the test's own timeout. */
    public Process start() throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath, main.getName(), directory.toString()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        CompletableFuture.delayedExecutor(55, TimeUnit.SECONDS).execute(process::destroyForcibly);
        return process;
    }

    /** The lines that it prints, without INFO logging, after checking that it exits with 0. */
    public List<String> run() throws Exception {
        Process process = start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("exit code, after:%n%s", output).isZero();
        return withoutLogging(output.lines()).toList();
    }

    public static Stream<String> withoutLogging(Stream<String> lines) {
        return lines.filter(line -> !line.startsWith("INFO"));
    }
}
