package dev.loomloop.fs.faults;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.descriptorsOn;
import static dev.loomloop.fs.support.Fixtures.fifo;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ThreadLeaks;
import dev.loomloop.fs.FileSink;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.support.Child;
import dev.loomloop.fs.support.FileTest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolTest extends FileTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Djdk.virtualThreadScheduler.parallelism=2",
                "-Djdk.virtualThreadScheduler.parallelism=1",
                "-XX:ActiveProcessorCount=1"
            })
    void eightStuckReadsStallNothing(String flag) throws Exception {
        for (int i = 0; i < 8; i++) {
            fifo(dir.resolve("pipe" + i));
        }
        write("file", "read");
        assertThat(Child.of(StuckReads.class, dir).flags(flag).run())
                .containsExactly("timer", "body", "virtual thread", "read", "[0, 1, 2, 3, 4, 5, 6, 7]");
    }

    static final class StuckReads {
        public static void main(String[] args) throws Exception {
            Path dir = Path.of(args[0]);
            EventLoop.run(() -> {
                List<Promise<String>> stuck = new ArrayList<>();
                List<FileChannel> writers = new ArrayList<>();
                for (int i = 0; i < 8; i++) {
                    writers.add(FileChannel.open(dir.resolve("pipe" + i), READ, WRITE));
                    stuck.add(Fs.readString(dir.resolve("pipe" + i)));
                }
                while (descriptorsOn(dir) < 16) {
                    sleep(1);
                }
                System.out.println("" + await(delay(5).then(_ -> "timer")));
                System.out.println("" + await(async(() -> await(immediate().then(_ -> "body")))));
                System.out.println("" + blocking(() -> "virtual thread"));
                System.out.println(await(Fs.readString(dir.resolve("file"))));
                for (int i = 0; i < 8; i++) {
                    try (FileChannel writer = writers.get(i)) {
                        writer.write(ByteBuffer.wrap(bytes(String.valueOf(i))));
                    }
                }
                System.out.println(await(Promise.all(stuck)));
            });
        }
    }

    @Test
    void tenThousandReadsAtOnceFitIn256Descriptors() throws Exception {
        write("file", "x");
        assertThat(Child.of(ManyReads.class, file).descriptorLimit(256).run()).containsExactly("10000");
    }

    static final class ManyReads {
        public static void main(String[] args) {
            EventLoop.run(() -> {
                List<Promise<String>> reads = Stream.generate(() -> Fs.readString(Path.of(args[0])))
                        .limit(10_000)
                        .toList();
                System.out.println(String.join("", await(Promise.all(reads))).length());
            });
        }
    }

    @Test
    void theBoundOnThreadsIsKept() throws Exception {
        fifo(file);
        assertThat(Child.of(Bounded.class, file)
                        .flags("-Dloomloop.fs.maxThreads=3")
                        .run())
                .containsExactly("3 at once");
    }

    static final class Bounded {
        public static void main(String[] args) throws IOException {
            Path pipe = Path.of(args[0]);
            try (var _ = FileChannel.open(pipe, READ, WRITE)) {
                EventLoop.run(() -> {
                    AbortController done = new AbortController();
                    for (int i = 0; i < 10; i++) {
                        Fs.readFile(pipe, done.signal()).recover(_ -> null);
                    }
                    while (descriptorsOn(pipe) < 4) {
                        sleep(1);
                    }
                    sleep(50);
                    System.out.println(descriptorsOn(pipe) - 1 + " at once");
                    done.abort();
                });
            }
        }
    }

    @Test
    void pastTheLimitAnOperationIsRefusedAtTheCallAndAllThatWasAcceptedIsDone() throws Exception {
        assertThat(Child.of(Flood.class, dir)
                        .flags("-Dloomloop.fs.maxPending=3")
                        .run())
                .containsExactly(
                        "fs.write is refused: this loop already has 3 file operations in flight. Await some before"
                                + " starting more, or raise loomloop.fs.maxPending.",
                        "012 sunk");
    }

    static final class Flood {
        public static void main(String[] args) {
            Path file = Path.of(args[0], "file");
            Path sunk = Path.of(args[0], "sunk");
            EventLoop.run(() -> {
                List<Promise<?>> accepted = new ArrayList<>();
                try (FileSink sink = FileSink.open(sunk, "w")) {
                    try {
                        for (int i = 0; i < 10; i++) {
                            accepted.add(Fs.appendString(file, String.valueOf(i)));
                        }
                    } catch (RejectedExecutionException refusal) {
                        System.out.println(refusal.getMessage());
                    }
                    sink.write("sunk");
                }
                await(Promise.all(accepted));
                System.out.println(await(Fs.readString(file)) + " " + await(Fs.readString(sunk)));
            });
        }
    }

    @Test
    void readsGoOnWhileOtherVirtualThreadsHoldEveryCarrier() throws Exception {
        write("file", "x");
        AtomicBoolean done = new AtomicBoolean();
        try (EventLoop loop = EventLoop.builder().dedicatedThread(true).start()) {
            for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
                Thread.ofVirtual().start(() -> {
                    while (!done.get()) {
                        Thread.onSpinWait();
                    }
                });
            }
            String read = loop.submit(() -> await(Fs.readString(file)) + await(Fs.readString(file)))
                    .get();
            assertThat(read).isEqualTo("xx");
        } finally {
            done.set(true);
        }
    }

    @Test
    void loopsShareThePoolWithoutALostWakeUpAndItsThreadsEnd() throws Exception {
        write("file", "x");
        try (var _ = ThreadLeaks.watch()) {
            List<CompletableFuture<Integer>> results = new ArrayList<>();
            for (int seed = 0; seed < 4; seed++) {
                Random random = new Random(seed);
                results.add(
                        EventLoop.builder().launch(() -> readWithGaps(random)).result());
            }
            for (CompletableFuture<Integer> result : results) {
                assertThat(result.get()).isEqualTo(2000);
            }
        }
    }

    /** The gaps fall on both sides of the moment at which a runner gives up spinning. */
    private int readWithGaps(Random random) {
        int total = 0;
        for (int i = 0; i < 2000; i++) {
            total += await(Fs.readFile(file)).length;
            long until = System.nanoTime() + random.nextInt(60_000);
            while (System.nanoTime() < until) {
                Thread.onSpinWait();
            }
            if (i % 100 == 0) {
                sleep(random.nextInt(6));
            }
        }
        return total;
    }
}
