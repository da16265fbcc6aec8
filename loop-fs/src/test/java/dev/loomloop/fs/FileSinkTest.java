package dev.loomloop.fs;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.fs.support.Fixtures.FULL_DEVICE;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.codeOf;
import static dev.loomloop.fs.support.Fixtures.descriptorsOn;
import static dev.loomloop.fs.support.Fixtures.fifo;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.fs.support.FileTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSinkTest extends FileTest {
    @Test
    void everyLineArrivesInOrder() throws IOException {
        List<String> lines =
                IntStream.range(0, 100_000).mapToObj(i -> "línea " + i).toList();
        EventLoop.run(() -> {
            try (FileSink sink = await(Fs.openSink(file))) {
                lines.forEach(line -> sink.write(line + "\n"));
            }
        });
        assertThat(Files.readAllLines(file)).isEqualTo(lines);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void writesOfAnySizeArriveWholeAndInOrder(long seed) throws IOException {
        Random random = new Random(seed);
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        EventLoop.run(() -> {
            try (FileSink sink = FileSink.open(file, "w")) {
                for (int i = 0; i < 1000; i++) {
                    byte[] data = new byte[random.nextInt(1 << random.nextInt(i % 20 == 0 ? 22 : 14))];
                    random.nextBytes(data);
                    expected.writeBytes(data);
                    sink.write(data);
                    if (random.nextInt(50) == 0) {
                        await(sink.flush());
                    }
                }
            }
        });
        assertThat(Arrays.mismatch(Files.readAllBytes(file), expected.toByteArray()))
                .isEqualTo(-1);
    }

    @Test
    void aWriteThatComesJustAsADrainBeginsIsNotLeftBehind() throws IOException {
        Random random = new Random(1);
        EventLoop.run(() -> {
            try (FileSink sink = FileSink.open(file, "w")) {
                for (int round = 1; round <= 30_000; round++) {
                    sink.write("a");
                    // Not awaited: it only keeps the drain from lingering.
                    sink.flush();
                    for (long end = System.nanoTime() + random.nextInt(2_000); System.nanoTime() < end; ) {
                        Thread.onSpinWait();
                    }
                    sink.write("b");
                    await(sink.flush());
                    assertThat(Files.size(file)).isEqualTo(2L * round);
                }
            }
        });
    }

    @Test
    void whatIsAcceptedIsWrittenWithoutAFlushAndWithoutTheLoop() throws IOException {
        write("file", "old ");
        EventLoop.run(() -> {
            try (FileSink sink = await(Fs.openSink(file, "a"))) {
                sink.write("new");
                Eventually.holds("it is written", () -> file.toFile().length() == 7);
                sink.write(" more");
                await(sink.flush());
                assertThat(file).hasContent("old new more");
                await(sink.sync());
            }
        });
    }

    @Test
    void aWriterWaitsForASlowReader() throws Exception {
        Path pipe = fifo(file);
        byte[] block = new byte[1024];
        AtomicInteger accepted = new AtomicInteger();
        EventLoop.run(() -> {
            Promise<FileSink> opening = Fs.openSink(pipe);
            try (FileHandle reader = await(Fs.open(pipe))) {
                FileSink sink = await(opening);
                Promise<?> writer = async(() -> {
                    try (sink) {
                        for (; accepted.get() < 4096; accepted.incrementAndGet()) {
                            sink.write(block);
                        }
                    }
                });
                sleep(30);
                // The pipe itself holds 16 pages.
                assertThat(accepted.get() * block.length)
                        .isBetween(FileSink.HIGH_WATER_MARK, FileSink.HIGH_WATER_MARK + (1 << 20) + block.length);
                assertThat(await(reader.readFile())).hasSize(4096 * block.length);
                await(writer);
            }
        });
    }

    @Test
    void offerRefusesWhileItIsFull() {
        EventLoop.run(() -> {
            FileSink sink = await(Fs.openSink(file));
            assertThat(sink.offer(new byte[FileSink.HIGH_WATER_MARK])).isTrue();
            assertThat(sink.offer(bytes("refused"))).isFalse();
            await(sink.flush());
            assertThat(sink.offer(bytes("x"))).isTrue();
            sink.close();
            assertThat(codeOf(() -> sink.write("late"))).isEqualTo("EBADF");
        });
        assertThat(file).hasSize(FileSink.HIGH_WATER_MARK + 1);
    }

    @Test
    void aFailureIsReportedByCloseAndByEveryLaterCall() {
        EventLoop.run(() -> {
            assertThat(codeOf(() -> {
                        try (FileSink sink = await(Fs.openSink(FULL_DEVICE))) {
                            sink.write("only close can tell");
                        }
                    }))
                    .isEqualTo("ENOSPC");
            assertThat(codeOf(() -> {
                        try (FileSink sink = await(Fs.openSink(FULL_DEVICE))) {
                            while (true) {
                                sink.write("more");
                            }
                        }
                    }))
                    .isEqualTo("ENOSPC");
            assertThat(descriptorsOn(FULL_DEVICE)).isZero();
        });
    }

    @Test
    void theFailureOfASinkThatIsNeverClosedIsLogged() {
        try (var logs = LogCapture.start()) {
            EventLoop.run(() -> await(Fs.openSink(FULL_DEVICE)).write("lost"));
            assertThat(logs.throwables(Level.WARN)).singleElement().asString().contains("ENOSPC");
            Eventually.holds("it is closed", () -> descriptorsOn(FULL_DEVICE) == 0);
        }
    }
}
