package dev.loomloop.benchmarks.files;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.benchmarks.files.FilesSuite.AT_THE_KERNELS_LIMIT;
import static dev.loomloop.benchmarks.harness.Peers.FLOOR;
import static dev.loomloop.benchmarks.harness.Peers.NODE;
import static dev.loomloop.benchmarks.harness.Peers.PLAIN_JAVA;
import static dev.loomloop.benchmarks.harness.Target.faster;

import dev.loomloop.api.Fn;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.harness.Subject;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.FileHandle;
import dev.loomloop.fs.FileSink;
import dev.loomloop.fs.Fs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reading and writing large files piece by piece. */
final class Streams {
    private static final int MEBIBYTES = 1024;
    private static final String LINE = Fixtures.logLine(21);

    private Streams() {}

    static List<Workload> workloads() {
        return List.of(
                new Workload("read-lines", "one line of a log, about 70 bytes", Fixtures.LINES)
                        .loomloop(OnLoomloop.prepared(onLog(Streams::lines)))
                        .peer(PLAIN_JAVA, onLog(Streams::blockingLines))
                        .targets(faster(2, NODE)),
                new Workload("write-lines", "one such line, through a writer with backpressure", Fixtures.LINES)
                        .loomloop(OnLoomloop.prepared(onLog(Streams::writeLines)))
                        .peer(PLAIN_JAVA, onLog(Streams::blockingWriteLines))
                        .targets(faster(2, NODE)));
    }

    static Probe gibibyte() {
        return new Probe("read-stream", "read a cached file of 1 GiB; the median of 11, after 5 to warm up")
                .figure("a new 64 KiB array each time", "ms", AT_THE_KERNELS_LIMIT)
                .figure("one 1 MiB buffer", "ms", AT_THE_KERNELS_LIMIT)
                .loomloop(resources -> {
                    EventLoop loop = OnLoomloop.start(resources);
                    return timeLarge(
                            resources,
                            file -> OnLoomloop.call(loop, () -> chunks(file)),
                            file -> OnLoomloop.call(loop, () -> refill(file)));
                })
                .peer(PLAIN_JAVA, resources -> timeLarge(resources, Blocking::chunks, Streams::blockingRefill))
                .peer(FLOOR, resources -> timeLarge(resources, Blocking::chunks, HandOver::refill));
    }

    private static double[] timeLarge(Resources resources, Fn<Path, Long> chunks, Fn<Path, Long> refill)
            throws Exception {
        Path file = Fixtures.largeFile(resources, MEBIBYTES);
        long size = (long) MEBIBYTES * Fixtures.MEBIBYTE;
        FilesSuite.medianMillis(5, size, () -> chunks.apply(file));
        return new double[] {
            FilesSuite.medianMillis(11, size, () -> chunks.apply(file)),
            FilesSuite.medianMillis(11, size, () -> refill.apply(file))
        };
    }

    private static Subject onLog(Fn<Path, Integer> batch) {
        return resources -> {
            Path log = Fixtures.log(resources);
            return _ -> batch.apply(log);
        };
    }

    private static int lines(Path log) {
        int count = 0;
        for (String line : Fs.lines(log)) {
            count += line.charAt(0) == '2' ? 1 : 0;
        }
        return count;
    }

    private static int blockingLines(Path log) throws IOException {
        int count = 0;
        try (BufferedReader reader = Files.newBufferedReader(log)) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                count += line.charAt(0) == '2' ? 1 : 0;
            }
        }
        return count;
    }

    private static int writeLines(Path log) {
        await(Fs.unlink(log));
        try (FileSink sink = await(Fs.openSink(log))) {
            for (int i = 0; i < Fixtures.LINES; i++) {
                sink.write(LINE);
            }
        }
        return (int) (await(Fs.stat(log)).size() / LINE.length());
    }

    private static int blockingWriteLines(Path log) throws IOException {
        Files.delete(log);
        try (Writer writer = Files.newBufferedWriter(log)) {
            for (int i = 0; i < Fixtures.LINES; i++) {
                writer.write(LINE);
            }
        }
        return (int) (Files.size(log) / LINE.length());
    }

    static long chunks(Path file) {
        long total = 0;
        for (byte[] chunk : Fs.chunks(file)) {
            total += chunk.length;
        }
        return total;
    }

    private static long refill(Path file) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(Fixtures.MEBIBYTE);
        long total = 0;
        try (FileHandle handle = await(Fs.open(file))) {
            while (await(handle.read(buffer.clear())) > 0) {
                total += buffer.position();
            }
        }
        return total;
    }

    private static long blockingRefill(Path file) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocateDirect(Fixtures.MEBIBYTE);
        long total = 0;
        try (FileChannel channel = FileChannel.open(file)) {
            while (channel.read(buffer.clear()) > 0) {
                total += buffer.position();
            }
        }
        return total;
    }
}
