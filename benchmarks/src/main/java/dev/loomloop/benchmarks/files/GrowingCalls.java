package dev.loomloop.benchmarks.files;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.benchmarks.harness.Target.atMost;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.fs.CpOption;
import dev.loomloop.fs.FileChange;
import dev.loomloop.fs.FileHandle;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.RmOption;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operations whose work can grow in other ways than by bytes, at two sizes. The labels give the larger. */
final class GrowingCalls extends Script {
    private static final double ABOUT_TEN = 12;
    private static final byte[] RECORD = new byte[100];

    /** The kernel looks up each name of a path, and the paths of a chain ten times as deep have 100 times the names. */
    private static final String DEEP = "400 deep: ";

    private final Path dir;

    /** The scale is 1 or 10. */
    private GrowingCalls(Path dir, int scale) {
        this.dir = dir;
        wide(300 * scale);
        deep(40 * scale);
        longLine(1_000_000 * scale);
        queued(500 * scale);
        watchers(200 * scale);
        globs(300 * scale, 40 * scale, 50 * scale, 2 * scale);
        watchedTree(2 * scale);
    }

    static Probe probe() {
        Probe probe = new Probe(
                "file-growth",
                "growth is from a tenth of the size; a chain's paths then have a hundredth of the names");
        for (String label : new GrowingCalls(Path.of(""), 1).labels()) {
            probe.figure(label, "ms")
                    .figure(label + ", growth", "times", atMost(label.startsWith(DEEP) ? 100 : ABOUT_TEN));
        }
        return onBoth(probe, player -> {
            double[] times = medians(
                    Duration.ofSeconds(8),
                    1e6,
                    () -> DoubleStream.concat(
                                    Arrays.stream(player.play(dir -> new GrowingCalls(dir, 1))),
                                    Arrays.stream(player.play(dir -> new GrowingCalls(dir, 10))))
                            .toArray());
            int steps = times.length / 2;
            return IntStream.range(0, steps)
                    .boxed()
                    .flatMapToDouble(i -> DoubleStream.of(times[steps + i], times[steps + i] / times[i]))
                    .toArray();
        });
    }

    private void wide(int files) {
        Path wide = dir.resolve("wide");
        String size = "3,000 wide: ";
        untimed(() -> Fixtures.directory(wide, files));
        once(size + "readdir", () -> expect(files, await(Fs.readdir(wide))), () -> expect(files, Blocking.names(wide)));
        once(
                size + "readdirWithTypes",
                () -> expect(files, await(Fs.readdirWithTypes(wide))),
                () -> expect(files, Blocking.regularFiles(wide)));
        once(
                size + "opendir",
                () -> expect(files, count(Fs.opendir(wide))),
                () -> expect(files, Blocking.regularFiles(wide)));
        tree(size, wide, files);
    }

    private void deep(int depth) {
        Path deep = dir.resolve("deep");
        Path bottom = deep.resolve("d/".repeat(depth));
        once(DEEP + "mkdirRecursive", () -> await(Fs.mkdirRecursive(bottom)), () -> Files.createDirectories(bottom));
        tree(DEEP, deep, depth);
    }

    private void tree(String size, Path root, int entries) {
        Path copy = dir.resolve("copy");
        once(
                size + "readdirRecursive",
                () -> expect(entries, await(Fs.readdirRecursive(root))),
                () -> expect(entries + 1L, Blocking.walk(root)));
        once(size + "cp", () -> await(Fs.cp(root, copy, CpOption.RECURSIVE)), () -> Blocking.copyTree(root, copy));
        once(size + "rm", () -> await(Fs.rm(copy, RmOption.RECURSIVE)), () -> Blocking.removeTree(copy));
    }

    private void longLine(int chars) {
        Path file = dir.resolve("line");
        untimed(() -> Files.writeString(file, "x".repeat(chars)));
        once(
                "a line of 10,000,000 chars",
                () -> expect(chars, Fs.lines(file).toList().getFirst()),
                () -> expect(chars, Files.readAllLines(file).getFirst()));
    }

    private void queued(int writes) {
        Path file = dir.resolve("queued");
        once("5,000 appends queued on a path", () -> allAtOnce(writes, () -> Fs.appendFile(file, RECORD)), () -> {
            for (int i = 0; i < writes; i++) {
                Files.write(file, RECORD, CREATE, APPEND);
            }
        });
        once(
                "5,000 writes queued on a handle",
                () -> {
                    try (FileHandle handle = FileHandle.open(file, "a")) {
                        allAtOnce(writes, () -> handle.write(RECORD));
                    }
                },
                () -> {
                    try (OutputStream out = Files.newOutputStream(file, APPEND)) {
                        for (int i = 0; i < writes; i++) {
                            out.write(RECORD);
                        }
                    }
                });
        untimed(() -> expect(2L * writes * RECORD.length, Files.size(file)));
    }

    private static void allAtOnce(int count, Supplier<Promise<?>> start) {
        expect(count, await(Promise.all(Stream.generate(start).limit(count).toList())));
    }

    private void watchers(int count) {
        Path wide = dir.resolve("wide");
        Call change = i -> Files.write(wide.resolve("f" + i), RECORD, APPEND);
        once(
                "2,000 watched files, each changed",
                () -> {
                    List<AsyncStream<FileChange>> watches = new ArrayList<>();
                    for (int i = 0; i < count; i++) {
                        watches.add(await(Fs.watch(wide.resolve("f" + i))));
                    }
                    for (int i = 0; i < count; i++) {
                        change.make(i);
                        expect(1, watches.get(i).iterator().hasNext());
                    }
                    watches.forEach(AsyncStream::close);
                },
                () -> {
                    try (WatchService service = dir.getFileSystem().newWatchService()) {
                        Blocking.watch(service, wide);
                        for (int i = 0; i < count; i++) {
                            change.make(i);
                            expect(1, Blocking.awaitChange(service));
                        }
                    }
                });
    }

    private void globs(int files, int depth, int alternatives, int stars) {
        String choices = IntStream.range(0, alternatives).mapToObj(i -> "f" + i).collect(Collectors.joining(","));
        glob("3,000 wide: glob", "wide", "**/f*", files);
        Path deep = dir.resolve("deep");
        // The JDK's ** cannot stand for no directory.
        once(
                DEEP + "glob with two `**`",
                () -> expect(depth - 1L, await(Fs.glob(deep, "**/d/**/d"))),
                () -> expect(depth - 1L, Blocking.glob(deep, "**/d/{**/,}d")));
        untimed(() -> Fixtures.directory(dir.resolve("fixed"), 500));
        glob("glob with 500 alternatives", "fixed", "**/{" + choices + "}", alternatives);
        glob("glob with 20 stars", "fixed", "**/" + "*f".repeat(stars), 0);
    }

    private void glob(String label, String directory, String pattern, int matches) {
        Path root = dir.resolve(directory);
        once(
                label,
                () -> expect(matches, await(Fs.glob(root, pattern))),
                () -> expect(matches, Blocking.glob(root, pattern)));
    }

    private void watchedTree(int branches) {
        Path root = dir.resolve("watched");
        untimed(() -> plant(root, branches));
        once(
                "2,000 directories watched, then removed",
                () -> {
                    try (AsyncStream<FileChange> changes = await(Fs.watchRecursive(root))) {
                        Blocking.removeTree(root);
                        expect(1, count(changes) > 0);
                    }
                },
                () -> {
                    try (WatchService service = dir.getFileSystem().newWatchService()) {
                        for (Path directory : Blocking.walk(root)) {
                            Blocking.watch(service, directory);
                        }
                        var top = Blocking.watch(service, root);
                        Blocking.removeTree(root);
                        while (top.isValid()) {
                            Blocking.awaitChange(service);
                        }
                    }
                });
    }

    private static void plant(Path root, int branches) throws IOException {
        for (int i = 0; i < branches * 100; i++) {
            Files.createDirectories(root.resolve(i / 100 + "/" + i));
        }
    }
}
