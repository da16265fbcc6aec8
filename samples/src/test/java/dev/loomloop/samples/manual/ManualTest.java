package dev.loomloop.samples.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs every Java block of the README and the manual, and follows their links. */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern LINK_TO_FILE = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

    @TestFactory
    Stream<DynamicTest> everyExampleRunsAndPrintsWhatThePageSays(@TempDir Path classes) throws IOException {
        List<Example> examples = new ArrayList<>();
        for (Path page : pages()) {
            examples.addAll(Example.on(page));
        }
        assertThat(examples).isNotEmpty();
        compile(examples, classes);
        return examples.stream()
                .map(example -> dynamicTest(example.name(), () -> {
                    String printed = assertTimeoutPreemptively(Duration.ofSeconds(60), () -> run(example, classes));
                    if (example.output() != null) {
                        assertThat(printed).as(example.name()).isEqualToNormalizingNewlines(example.output());
                    }
                }));
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : pages()) {
            LINK_TO_FILE
                    .matcher(Files.readString(page))
                    .results()
                    .forEach(link -> assertThat(page.resolveSibling(link.group(1)))
                            .as("a link on " + page)
                            .exists());
        }
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static void compile(List<Example> examples, Path classes) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path")));
        for (Example example : examples) {
            arguments.add(Files.writeString(classes.resolve(example.name() + ".java"), example.source())
                    .toString());
        }
        var messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as(messages.toString(UTF_8)).isZero();
    }

    private static String run(Example example, Path classes) throws Exception {
        PrintStream original = System.out;
        var printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, ManualTest.class.getClassLoader())) {
            Class<?> type = loader.loadClass(example.name());
            Constructor<?> constructor = type.getDeclaredConstructor();
            Method main = type.getDeclaredMethod("main");
            constructor.setAccessible(true);
            main.setAccessible(true);
            main.invoke(constructor.newInstance());
        } finally {
            System.setOut(original);
        }
        return printed.toString(UTF_8);
    }
}
