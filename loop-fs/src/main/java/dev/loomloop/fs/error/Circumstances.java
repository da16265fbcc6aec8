package dev.loomloop.fs.error;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Explains a failure whose text is not recognised, if the paths are in a state in which the step had to fail. */
final class Circumstances {
    private static final Set<String> CHANGING = Set.of(
            "open", "mkdir", "mkdtemp", "rmdir", "unlink", "rename", "chmod", "chown", "lchown", "utime", "lutime");

    private Circumstances() {}

    static Code explain(Syscall call) {
        Path path = call.path();
        Path dest = call.dest();
        if (path == null) {
            return Code.UNKNOWN;
        }
        try {
            if (CHANGING.contains(call.name())
                    && Files.getFileStore(directoryOf(path)).isReadOnly()) {
                return Code.EROFS;
            }
            return dest == null ? Code.UNKNOWN : explainPair(call.name(), path, dest);
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException cannotLook) {
            return Code.UNKNOWN;
        }
    }

    private static Code explainPair(String name, Path path, Path dest) throws IOException {
        if (name.equals("link") && !deviceOf(path).equals(deviceOf(directoryOf(dest)))) {
            return Code.EXDEV;
        }
        return name.equals("rename") && isFullDirectory(dest) ? Code.ENOTEMPTY : Code.UNKNOWN;
    }

    private static boolean isFullDirectory(Path path) throws IOException {
        if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
            return false;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            return entries.iterator().hasNext();
        }
    }

    private static Path directoryOf(Path path) throws IOException {
        return path.toAbsolutePath().resolveSibling(".").toRealPath();
    }

    private static Object deviceOf(Path path) throws IOException {
        return Files.getAttribute(path, "unix:dev", NOFOLLOW_LINKS);
    }
}
