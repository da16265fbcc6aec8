package dev.loomloop.fs.ops;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.FileType;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes and lists directories. */
public final class Directories {
    private Directories() {}

    public static void mkdir(Path path, FileAttribute<?>... attributes) {
        new Syscall("mkdir", path).run(() -> Files.createDirectory(path, attributes));
    }

    /** Returns the first directory that it made, or null. */
    public static @Nullable Path mkdirs(Path path) {
        try {
            return mkdirUnlessThere(path);
        } catch (FsException error) {
            Path parent = path.getParent();
            if (!Syscall.hasCode(error, Code.ENOENT) || parent == null) {
                throw error;
            }
            Path first = mkdirs(parent);
            Path last = mkdirUnlessThere(path);
            return first == null ? last : first;
        }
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
                        .call(() -> Files.createDirectory(path, Metadata.initialMode(path, 0700)));
            } catch (FsException error) {
                if (!Syscall.hasCode(error, Code.EEXIST)) {
                    throw error;
                }
            }
        }
    }

    @SuppressWarnings("StreamResourceLeak") // The caller closes it.
    public static DirectoryStream<Path> open(Path directory) throws IOException {
        // The JDK opens the path before it checks the type, which on a FIFO would wait for a writer.
        if (Metadata.readType(directory) != FileType.DIRECTORY) {
            throw new NotDirectoryException(directory.toString());
        }
        return Files.newDirectoryStream(directory);
    }

    /** The entries, in the file system's order. */
    static List<Path> entries(Path directory, AbortSignal signal) {
        return new Syscall("scandir", directory).call(() -> {
            List<Path> entries = new ArrayList<>();
            try (DirectoryStream<Path> stream = open(directory)) {
                for (Path entry : stream) {
                    signal.throwIfAborted();
                    entries.add(entry);
                }
            }
            return entries;
        });
    }

    /** The entries, in the order of their bytes. */
    static List<Path> sortedEntries(Path directory, AbortSignal signal) {
        List<Path> entries = entries(directory, signal);
        entries.sort(null);
        return entries;
    }

    public static List<String> names(Path directory, AbortSignal signal) {
        return sortedEntries(directory, signal).stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .toList();
    }

    public static List<Dirent> dirents(Path directory, AbortSignal signal) {
        return sortedEntries(directory, signal).stream()
                .<Dirent>mapMulti((entry, found) -> {
                    signal.throwIfAborted();
                    Dirent dirent = describe(entry);
                    if (dirent != null) {
                        found.accept(dirent);
                    }
                })
                .toList();
    }

    /** Null if the entry has gone since it was listed. */
    public static @Nullable Dirent describe(Path entry) {
        try {
            return new Dirent(entry, Metadata.readType(entry, NOFOLLOW_LINKS));
        } catch (NoSuchFileException gone) {
            return null;
        } catch (IOException error) {
            throw new Syscall("lstat", entry).failure(error);
        }
    }
}
