package dev.loomloop.benchmarks.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What plain Java writes for the operations that are more than one call of the JDK. */
final class Blocking {
    private Blocking() {}

    static long chunks(Path file) throws IOException {
        long total = 0;
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = 0; count >= 0; count = in.read(new byte[64 * 1024])) {
                total += count;
            }
        }
        return total;
    }

    static long lines(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.count();
        }
    }

    static void truncate(Path file, long length) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.truncate(length);
        }
    }

    static void replace(Path file, byte[] data) throws IOException {
        Path temporary = file.resolveSibling("temporary");
        try (FileChannel channel = FileChannel.open(temporary, WRITE, CREATE_NEW);
                FileChannel directory = FileChannel.open(file.resolveSibling("."))) {
            Script.expect(data.length, channel.write(ByteBuffer.wrap(data)));
            channel.force(true);
            Files.move(temporary, file, ATOMIC_MOVE);
            directory.force(true);
        }
    }

    static List<String> names(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.map(entry -> String.valueOf(entry.getFileName()))
                    .sorted()
                    .toList();
        }
    }

    static long regularFiles(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(entry -> Files.isRegularFile(entry, NOFOLLOW_LINKS))
                    .count();
        }
    }

    /** The root comes first. */
    static List<Path> walk(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.toList();
        }
    }

    static List<Path> glob(Path root, String pattern) throws IOException {
        PathMatcher matcher = root.getFileSystem().getPathMatcher("glob:" + pattern);
        return walk(root).stream().filter(matcher::matches).toList();
    }

    static void copyTree(Path from, Path to) throws IOException {
        for (Path path : walk(from)) {
            Files.copy(path, to.resolve(from.relativize(path)));
        }
    }

    static Path removeTree(Path root) throws IOException {
        return Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                Files.delete(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path directory, @Nullable IOException error) throws IOException {
                Files.delete(directory);
                return FileVisitResult.CONTINUE;
            }
        });
    }

    static WatchKey watch(WatchService service, Path directory) throws IOException {
        return directory.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
    }

    /** Waits for events, and returns whether their directory is still there. */
    static boolean awaitChange(WatchService service) throws InterruptedException {
        WatchKey key = service.take();
        key.pollEvents();
        return key.reset();
    }
}
