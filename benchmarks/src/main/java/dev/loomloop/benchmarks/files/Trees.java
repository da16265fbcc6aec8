package dev.loomloop.benchmarks.files;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.benchmarks.files.FilesSuite.AT_THE_KERNELS_LIMIT;
import static dev.loomloop.benchmarks.files.FilesSuite.medianMillis;
import static dev.loomloop.benchmarks.harness.Peers.PLAIN_JAVA;

import dev.loomloop.api.Fn;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.RmOption;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walking and removing a large tree. */
final class Trees {
    private static final int FILES = 100_000;

    private Trees() {}

    static Probe walkAndRemove() {
        return new Probe("tree", "100,000 files in 1,000 directories: the median of 7 walks, then one removal")
                .figure("walk", "ms", AT_THE_KERNELS_LIMIT)
                .figure("remove", "ms", AT_THE_KERNELS_LIMIT)
                .loomloop(resources -> {
                    EventLoop loop = OnLoomloop.start(resources);
                    return time(
                            resources,
                            root -> OnLoomloop.call(loop, () -> walk(root)),
                            root -> OnLoomloop.call(loop, () -> remove(root)));
                })
                .peer(PLAIN_JAVA, resources -> time(resources, Trees::blockingWalk, Trees::blockingRemove));
    }

    private static double[] time(Resources resources, Fn<Path, Long> walk, Fn<Path, Path> remove) throws Exception {
        Path root = Fixtures.tree(resources, FILES);
        return new double[] {
            medianMillis(7, FILES, () -> walk.apply(root)),
            medianMillis(1, 0, () -> Files.exists(remove.apply(root)) ? 1L : 0L)
        };
    }

    private static long walk(Path root) {
        long files = 0;
        for (Dirent entry : Fs.walk(root)) {
            files += entry.isFile() ? 1 : 0;
        }
        return files;
    }

    private static Path remove(Path root) {
        await(Fs.rm(root, RmOption.RECURSIVE));
        return root;
    }

    private static long blockingWalk(Path root) throws IOException {
        try (Stream<Path> files = Files.find(root, Integer.MAX_VALUE, (_, attributes) -> attributes.isRegularFile())) {
            return files.count();
        }
    }

    private static Path blockingRemove(Path root) throws IOException {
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
}
