package dev.loomloop.fs.support;

import static dev.loomloop.api.Async.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.fs.FsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

public final class Fixtures {
    public static final Path FULL_DEVICE = Path.of("/dev/full");

    private Fixtures() {}

    public static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    public static byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    /** Makes empty files, and directories for the names that end in a slash. */
    public static void plant(Path root, String... names) throws IOException {
        for (String name : names) {
            Path path = root.resolve(name);
            Files.createDirectories(name.endsWith("/") ? path : path.getParent());
            if (!name.endsWith("/")) {
                Files.createFile(path);
            }
        }
    }

    public static Path fifo(Path path) throws Exception {
        exec("mkfifo", path.toString());
        return path;
    }

    public static void exec(String... command) throws Exception {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s: %s", List.of(command), output).isZero();
    }

    /** The code that the promise is rejected with, or "ok". */
    public static String codeOf(Promise<?> promise) {
        return codeOf(() -> await(promise));
    }

    public static String codeOf(Action action) {
        try {
            action.run();
            return "ok";
        } catch (FsException error) {
            return error.code();
        } catch (Exception error) {
            throw new AssertionError(error);
        }
    }

    /** How many descriptors this process has on the path or below it. */
    public static long descriptorsOn(Path path) {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            return descriptors.filter(link -> leadsInto(link, path)).count();
        } catch (IOException error) {
            throw new AssertionError(error);
        }
    }

    public static long inotifyDescriptors() {
        return descriptorsOn(Path.of("anon_inode:inotify"));
    }

    private static boolean leadsInto(Path link, Path path) {
        try {
            return Files.readSymbolicLink(link).startsWith(path);
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }
}
