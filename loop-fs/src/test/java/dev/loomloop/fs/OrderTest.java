package dev.loomloop.fs;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.codeOf;
import static dev.loomloop.fs.support.Fixtures.fifo;
import static dev.loomloop.fs.support.Fixtures.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.fs.support.FileTest;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What holds for operations that nobody awaits. */
class OrderTest extends FileTest {
    @Test
    void writesToOnePathKeepTheirOrderHoweverItIsSpelled() {
        StringBuilder expected = new StringBuilder("start");
        EventLoop.run(() -> {
            Fs.writeFile(file, randomBytes(1 << 20));
            Fs.writeString(file, "start");
            for (int i = 0; i < 2000; i++) {
                Fs.appendString(i % 2 == 0 ? file : dir.resolve("./file"), " " + i);
                expected.append(' ').append(i);
            }
        });
        assertThat(file).hasContent(expected.toString());
    }

    @Test
    void eachReadSeesTheWriteBeforeItAndNotTheOneAfter() {
        EventLoop.run(() -> {
            List<Promise<String>> reads = new ArrayList<>();
            for (int i = 0; i < 300; i++) {
                Fs.writeString(file, "version " + i);
                reads.add(Fs.readString(file));
            }
            Fs.appendString(file, "\nlast");
            assertThat(Fs.lines(file).toList()).containsExactly("version 299", "last");
            assertThat(await(Promise.all(reads)))
                    .isEqualTo(IntStream.range(0, 300)
                            .mapToObj(i -> "version " + i)
                            .toList());
        });
    }

    @Test
    void operationsOnTwoPathsWaitForBoth() {
        Path other = dir.resolve("other");
        EventLoop.run(() -> {
            Fs.writeString(file, "");
            for (int i = 0; i < 200; i++) {
                Fs.rename(file, other);
                Fs.appendString(other, "x");
                Fs.copyFile(other, file);
                Fs.unlink(other);
            }
            Fs.rename(file, file);
            assertThat(await(Fs.readString(file))).isEqualTo("x".repeat(200));
        });
    }

    @Test
    void aFailureDoesNotHoldUpWhatFollows() {
        EventLoop.run(() -> {
            Promise<?> failing = Fs.unlink(file);
            Fs.writeString(file, "after");
            assertThat(codeOf(failing)).isEqualTo("ENOENT");
            assertThat(await(Fs.readString(file))).isEqualTo("after");
        });
    }

    @Test
    void aReadOfAFifoDoesNotWaitForTheWriteThatWaitsForIt() throws Exception {
        Path pipe = fifo(file);
        EventLoop.run(() -> {
            for (int i = 0; i < 20; i++) {
                Promise<?> written = Fs.writeString(pipe, "through");
                assertThat(await(Fs.readString(pipe))).isEqualTo("through");
                await(written);
            }
        });
    }

    @Test
    void theCallerMayReuseItsBytesAtOnce() {
        byte[] data = bytes("a");
        EventLoop.run(() -> {
            Fs.replaceFile(file, data);
            data[0]++;
            Fs.appendFile(file, data);
            try (FileHandle handle = await(Fs.open(file, "a"))) {
                for (int i = 0; i < 3; i++) {
                    data[0]++;
                    handle.write(data);
                    data[0]++;
                    handle.writev(List.of(ByteBuffer.wrap(data)));
                }
                data[0] = '!';
            }
        });
        assertThat(file).hasContent("abcdefgh");
    }

    @Test
    void closingTheLoopFinishesIssuedWrites() throws Exception {
        try (EventLoop loop = EventLoop.start()) {
            loop.submit(() -> IntStream.range(0, 1000).forEach(_ -> Fs.appendString(file, "x")))
                    .get();
        }
        assertThat(file).hasSize(1000);
    }

    @Test
    void writesOutlastALoopWhoseGracePeriodIsOver() throws Exception {
        try (var _ = LogCapture.start();
                EventLoop loop =
                        EventLoop.builder().closeGrace(Duration.ofMillis(1)).start()) {
            loop.submit(() -> IntStream.range(0, 5000).forEach(_ -> Fs.appendString(file, "x")))
                    .get();
        }
        Eventually.holds("all is written", () -> file.toFile().length() == 5000);
    }
}
