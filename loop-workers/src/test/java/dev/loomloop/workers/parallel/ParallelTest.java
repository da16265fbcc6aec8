package dev.loomloop.workers.parallel;

import static dev.loomloop.api.Async.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    @Test
    void withoutTheFlagTheErrorNamesIt() {
        assertThatThrownBy(() -> EventLoop.run(() -> await(Parallel.all(List.<Callable<Integer>>of(() -> 1)))))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("--enable-preview");
    }

    @Test
    void onlyOneClassNeedsTheFlag() throws Exception {
        Path classes = Path.of(Parallel.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<String> marked = new ArrayList<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                // The minor version is all ones in a class that depends on a preview.
                if (ByteBuffer.wrap(Files.readAllBytes(file)).getShort(4) == -1) {
                    marked.add(file.getFileName().toString());
                }
            }
        }
        assertThat(marked).containsExactly("PreviewScope.class");
    }

    @Test
    void withTheFlag() throws Exception {
        assertThat(ChildJvm.of(WithPreview.class)
                        .flags("--enable-preview")
                        .run()
                        .successfulOutput())
                .contains("all", "failure", "first success", "deadline", "abort", "interrupt", "own scope");
    }

    static final class WithPreview {
        public static void main(String[] args) throws Exception {
            EventLoop.run(PreviewChecks::run);
        }
    }
}
