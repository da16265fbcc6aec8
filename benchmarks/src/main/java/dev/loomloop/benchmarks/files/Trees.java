package dev.loomloop.benchmarks.files;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.benchmarks.files.FilesSuite.AT_THE_KERNELS_LIMIT;
import static dev.loomloop.benchmarks.files.FilesSuite.medianMillis;
import static dev.loomloop.benchmarks.harness.Peers.FLOOR;
import static dev.loomloop.benchmarks.harness.Peers.PLAIN_JAVA;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.loomloop.api.Fn;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.RmOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.util.stream.Stream;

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
                .peer(PLAIN_JAVA, resources -> time(resources, Trees::blockingWalk, Blocking::removeTree))
                .peer(FLOOR, resources -> {
                    Path root = Fixtures.tree(resources, FILES);
                    return new double[] {medianMillis(7, FILES, () -> leastWalk(root))};
                });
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

    /** The JDK drops the type that the kernel lists with each name, so each takes a stat. This is its cheapest. */
    private static long leastWalk(Path directory) throws IOException {
        long files = 0;
        try (var listing = Files.newDirectoryStream(directory)) {
            var entries = (SecureDirectoryStream<Path>) listing;
            for (Path entry : entries) {
                var view =
                        entries.getFileAttributeView(entry.getFileName(), BasicFileAttributeView.class, NOFOLLOW_LINKS);
                files += view.readAttributes().isDirectory() ? leastWalk(entry) : 1;
            }
        }
        return files;
    }
}
