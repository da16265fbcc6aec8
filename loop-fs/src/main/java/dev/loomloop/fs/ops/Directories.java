package dev.loomloop.fs.ops;

import dev.loomloop.fs.FileType;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import org.jspecify.annotations.Nullable;

/** Makes directories. */
public final class Directories {
    private Directories() {}

    public static void mkdir(Path path, FileAttribute<?>... attributes) {
        new Syscall("mkdir", path).run(() -> Files.createDirectory(path, attributes));
    }

    /** Returns the first directory that it made, or null. */
    public static @Nullable Path mkdirs(Path path) {
        return Files.isDirectory(path) ? null : mkdirWithParents(path);
    }

    private static @Nullable Path mkdirWithParents(Path path) {
        Path parent = path.getParent();
        Path first = parent != null && Files.notExists(parent) ? mkdirWithParents(parent) : null;
        Path last = mkdirUnlessThere(path);
        return first == null ? last : first;
    }

    private static @Nullable Path mkdirUnlessThere(Path path) {
        try {
            mkdir(path);
            return path;
        } catch (FsException error) {
            if (Syscall.hasCode(error, Code.EEXIST)
                    && new Syscall("mkdir", path).call(() -> Metadata.readType(path)) == FileType.DIRECTORY) {
                return null;
            }
            throw error;
        }
    }

    public static Path mkdtemp(Path prefix) {
        while (true) {
            Path path = prefix.getFileSystem().getPath(prefix + Names.randomSuffix(6));
            try {
                return new Syscall("mkdtemp", path)
                        .call(() -> Files.createDirectory(path, Permissions.initialMode(path, 0700)));
            } catch (FsException error) {
                if (!Syscall.hasCode(error, Code.EEXIST)) {
                    throw error;
                }
            }
        }
    }
}
