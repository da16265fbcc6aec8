package dev.loomloop.stress.mutants;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** A deliberate slip in one source file, and the test that must catch it. README.md gives the format. */
record Mutant(Path file) {
    static List<Mutant> all() {
        return Source.filesIn(Path.of("mutants"), 1).stream().map(Mutant::new).toList();
    }

    Source source() throws IOException {
        return Source.named(required("source"));
    }

    Source test() throws IOException {
        return Source.named(required("test"));
    }

    /** What the test's failure must say. */
    Pattern failure() throws IOException {
        return Pattern.compile(required("fails"));
    }

    boolean appliesIn(String mode) throws IOException {
        return header("mode").orElse(mode).equals(mode);
    }

    /** The source's code with the slip in it. */
    String code() throws IOException {
        Path original = source().file();
        String code = Files.readString(original);
        String[] parts = Files.readString(file).split("(?m)^@@\\R", -1);
        for (int hunk = 1; hunk < parts.length; hunk++) {
            code = apply(parts[hunk], code, original);
        }
        return code;
    }

    /** Compiles a changed copy of the source in the folder, against this JVM's class path. */
    void compileInto(Path folder) throws IOException {
        Path changed = Files.writeString(folder.resolve(source().file().getFileName()), code());
        var errors = new ByteArrayOutputStream();
        String[] arguments = {"-proc:none", "-d", folder.toString(), changed.toString()};
        if (ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments) != 0) {
            throw outdated("it does not compile:\n" + errors.toString(Charset.defaultCharset()));
        }
    }

    /** White space and whole-line comments in the source do not count, so that rewording them breaks no mutant. */
    private String apply(String hunk, String code, Path original) {
        String before = without("+", hunk);
        String anyLayout =
                Arrays.stream(before.strip().split("\\s+")).map(Pattern::quote).collect(joining("(?:\\s|//.*+)++"));
        List<MatchResult> places =
                Pattern.compile(anyLayout).matcher(code).results().toList();
        if (places.size() != 1) {
            throw outdated(original + " has this code " + places.size() + " times, not once:\n" + before);
        }
        MatchResult place = places.getFirst();
        return code.substring(0, place.start()) + without("-", hunk) + code.substring(place.end());
    }

    private static String without(String sign, String hunk) {
        return hunk.lines()
                .filter(line -> !line.isEmpty() && !line.startsWith(sign))
                .map(line -> line.substring(1))
                .collect(joining("\n"));
    }

    private Optional<String> header(String key) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> line.startsWith(key + ": "))
                .map(line -> line.substring(key.length() + 1).strip())
                .findFirst();
    }

    private String required(String key) throws IOException {
        return header(key).orElseThrow(() -> outdated("it has no line \"" + key + ": \""));
    }

    private IllegalStateException outdated(String why) {
        return new IllegalStateException("Update stress/" + file + ", and check it with stress/run mutants " + this
                + ". It no longer applies: " + why);
    }

    @Override
    public String toString() {
        return file.getFileName().toString().replace(".diff", "");
    }
}
