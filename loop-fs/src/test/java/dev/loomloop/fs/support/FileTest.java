package dev.loomloop.fs.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loomloop.core.support.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a directory, and checks that it leaves no descriptor open there. These tests need /proc. */
public abstract class FileTest {
    protected Path dir;

    /** Not made yet. */
    protected Path file;

    @BeforeEach
    final void makeDirectory(@TempDir Path temporary) throws IOException {
        dir = temporary.toRealPath();
        file = dir.resolve("file");
        assumeTrue(OS.LINUX.isCurrentOs());
    }

    @AfterEach
    final void noDescriptorIsLeft() {
        if (OS.LINUX.isCurrentOs()) {
            Eventually.holds("no descriptor is left", () -> Fixtures.descriptorsOn(dir) == 0);
        }
    }

    protected final Path write(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text);
    }
}
