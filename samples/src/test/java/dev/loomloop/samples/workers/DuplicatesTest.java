package dev.loomloop.samples.workers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.support.ChildJvm;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuplicatesTest {
    @TempDir
    Path root;

    @Test
    void listsEqualFilesAndNoLinksEmptyFilesOrLookalikes() throws Exception {
        Files.createDirectories(root.resolve("deep/er"));
        for (String name : List.of("a.txt", "deep/er/b.txt")) {
            Files.writeString(root.resolve(name), "same");
            Files.createFile(root.resolve(name + ".empty"));
        }
        Files.writeString(root.resolve("lookalike"), "sane");
        Files.createLink(root.resolve("hard"), root.resolve("lookalike"));
        Files.createSymbolicLink(root.resolve("cycle"), root);
        assertThat(ChildJvm.of(Duplicates.class).run(root.toString()).successfulOutput())
                .contains("4 bytes each:", "  a.txt", "b.txt", "4 bytes in duplicates")
                .doesNotContain("lookalike", "hard", "empty", "cycle", "skipped");
    }

    @Test
    void aShutdownWhileHashingStopsItAndPrintsASummary() throws Exception {
        for (String name : List.of("one", "two")) {
            try (var sparse = new RandomAccessFile(root.resolve(name).toFile(), "rw")) {
                sparse.setLength(1L << 35);
            }
        }
        ChildJvm.Result result = ChildJvm.of(ShutDownWhileHashing.class).run(root.toString());
        assertThat(result.exitCode()).isEqualTo(130);
        assertThat(result.output())
                .contains("so far; stopped while hashing: 0 of 2 files")
                .doesNotContain("Exception", "WARN");
    }

    /** An exit runs the same hooks as Ctrl-C. */
    static final class ShutDownWhileHashing {
        public static void main(String[] args) {
            CompletableFuture<Void> hashing = new CompletableFuture<>();
            hashing.thenRunAsync(() -> System.exit(130));
            System.setErr(new PrintStream(System.err) {
                @Override
                @SuppressWarnings("AnnotateFormatMethod")
                public PrintStream printf(String format, Object... values) {
                    if (values[0].toString().startsWith("hashing")) {
                        hashing.complete(null);
                    }
                    return super.printf(format, values);
                }
            });
            Duplicates.main(args);
        }
    }
}
