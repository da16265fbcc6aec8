package dev.loomloop.fs;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.fs.support.Fixtures.FULL_DEVICE;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.codeOf;
import static dev.loomloop.fs.support.Fixtures.descriptorsOn;
import static dev.loomloop.fs.support.Fixtures.randomBytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.fs.support.FileTest;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FileHandleTest extends FileTest {
    private static String read(FileHandle handle, int length, long position) {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        return new String(buffer.array(), 0, await(handle.read(buffer, position)), UTF_8);
    }

    @Test
    void aPositionLeavesTheCursorAlone() throws IOException {
        write("file", "0123456789");
        EventLoop.run(() -> {
            try (FileHandle handle = await(Fs.open(file, "r+"))) {
                assertThat(read(handle, 2, FileHandle.CURSOR)).isEqualTo("01");
                assertThat(read(handle, 5, 8)).isEqualTo("89");
                assertThat(await(handle.write(bytes("ab"), 6))).isEqualTo(2);
                await(handle.write(bytes("X")));
                assertThat(await(handle.readFile())).isEqualTo(bytes("345ab89"));
                assertThat(read(handle, 1, FileHandle.CURSOR)).isEmpty();
            }
        });
        assertThat(file).hasContent("01X345ab89");
    }

    @Test
    void vectorsAreWrittenAndFilledInTurn() {
        byte[] large = randomBytes(200_000);
        EventLoop.run(() -> {
            try (FileHandle handle = await(Fs.open(file, "w+"))) {
                assertThat(await(handle.writev(List.of(ByteBuffer.wrap(bytes("ab")), ByteBuffer.wrap(large)), 1)))
                        .isEqualTo(200_002);
                ByteBuffer head = ByteBuffer.allocateDirect(3);
                ByteBuffer rest = ByteBuffer.allocate(300_000);
                assertThat(await(handle.readv(List.of(head, ByteBuffer.allocate(0), rest))))
                        .isEqualTo(200_003);
                assertThat(head.flip()).isEqualTo(ByteBuffer.wrap(bytes("\0ab")));
                assertThat(rest.flip()).isEqualTo(ByteBuffer.wrap(large));
            }
        });
    }

    @Test
    void appendModeIgnoresPositionsAndCanReadAndTruncate() throws IOException {
        write("file", "abc");
        EventLoop.run(() -> {
            try (FileHandle handle = await(Fs.open(file, "a+"))) {
                assertThat(read(handle, 1, FileHandle.CURSOR)).isEqualTo("a");
                handle.write(bytes("d"), 0);
                handle.write(bytes("e"));
                assertThat(read(handle, 1, FileHandle.CURSOR)).isEmpty();
                handle.truncate(7);
                handle.write(bytes("f"));
                assertThat(read(handle, 99, 0)).isEqualTo("abcde\0\0f");
            }
        });
    }

    @Test
    void truncateCutsAndPadsAndKeepsTheCursor() {
        EventLoop.run(() -> {
            try (FileHandle handle = await(Fs.open(file, "w+"))) {
                handle.write(bytes("abcd"));
                handle.truncate(1);
                handle.write(bytes("e"));
                handle.truncate(6);
                handle.datasync();
                assertThat(read(handle, 99, 0)).isEqualTo("a\0\0\0e\0");
                handle.truncate(-5);
                handle.sync();
                assertThat(await(handle.stat()).size()).isZero();
            }
        });
    }

    @Test
    void attributesFollowTheFileAndNotItsName() {
        EventLoop.run(() -> {
            try (FileHandle handle = await(Fs.open(file, "wx", 0600))) {
                await(handle.write(bytes("abc")));
                assertThat(await(handle.stat()).permissions()).isEqualTo(0600);
                await(Fs.replaceFile(file, bytes("another file")));
                handle.chmod(0400);
                handle.chown(-1, -1);
                Stats stats = await(handle.stat());
                assertThat(List.of(stats.size(), stats.nlink(), stats.permissions()))
                        .isEqualTo(List.of(3L, 0, 0400));
                await(handle.utimes(Instant.EPOCH, Instant.EPOCH));
                assertThat(await(handle.stat()).mtime()).isEqualTo(Instant.EPOCH);
                assertThat(await(Fs.stat(file)).permissions()).isEqualTo(0600);
            }
        });
    }

    @Test
    void theWrongDirectionAndAClosedHandleGiveNodesCodes() {
        EventLoop.run(() -> {
            FileHandle writer = await(Fs.open(file, "w"));
            try (FileHandle reader = await(Fs.open(file))) {
                assertThat(codeOf(writer.read(ByteBuffer.allocate(1)))).isEqualTo("EBADF");
                assertThat(codeOf(reader.write(bytes("x")))).isEqualTo("EBADF");
                assertThat(codeOf(reader.truncate(0))).isEqualTo("EINVAL");
                assertThatThrownBy(() -> reader.read(ByteBuffer.allocate(1), -2))
                        .isInstanceOf(IllegalArgumentException.class);
            }
            writer.close();
            writer.close();
            assertThat(codeOf(writer.write(bytes("x")))).isEqualTo("EBADF");
            assertThat(codeOf(writer.stat())).isEqualTo("EBADF");
            assertThat(codeOf(writer.sync())).isEqualTo("EBADF");
        });
    }

    @Test
    void operationsRunAndSettleInCallOrderAndCloseWaitsForThemWithoutBlockingTheLoop() {
        List<Integer> settled = new ArrayList<>();
        EventLoop.run(() -> {
            try (FileHandle handle = await(Fs.open(file, "w"))) {
                for (int i = 0; i < 2000; i++) {
                    int number = i;
                    handle.write(bytes(i + "\n")).thenAccept(_ -> settled.add(number));
                }
            }
            assertThat(settled).hasSize(2000).isSorted();
            assertThat(descriptorsOn(file)).isZero();
            assertThat(Fs.lines(file).map(Integer::valueOf).toList()).isEqualTo(settled);
        });
    }

    @Test
    void closeCompletesAfterAFailedWrite() {
        EventLoop.run(() -> {
            FileHandle handle = await(Fs.open(FULL_DEVICE, "w"));
            Promise<?> write = handle.write(bytes("x"));
            Promise<?> close = handle.closeAsync();
            assertThat(codeOf(write)).isEqualTo("ENOSPC");
            await(close);
            assertThat(descriptorsOn(FULL_DEVICE)).isZero();
        });
    }

    @Test
    void closeIsShieldedFromTheAbortThatCausesIt() {
        EventLoop.run(() -> {
            FileHandle handle = await(Fs.open(file, "w"));
            assertThatThrownBy(() -> withTimeout(Duration.ofMillis(1), () -> {
                        try (handle) {
                            handle.write(bytes("kept"));
                            sleep(60_000);
                        }
                    }))
                    .isInstanceOf(DeadlineException.class);
            assertThat(descriptorsOn(file)).isZero();
            assertThat(file).hasContent("kept");
        });
    }

    @Test
    void theLoopsEndClosesALeakedHandleWithAWarning() {
        try (var logs = LogCapture.start()) {
            FileHandle leaked = EventLoop.run(() -> {
                FileHandle handle = await(Fs.open(file, "w"));
                handle.write(bytes("written"));
                return handle;
            });
            assertThat(logs.messages(Level.WARN)).singleElement().asString().contains(file.toString(), "still open");
            assertThat(file).hasContent("written");
            Eventually.holds("it is closed", () -> descriptorsOn(file) == 0);
            assertThatThrownBy(leaked::close).hasMessageContaining("belongs to");
        }
    }

    @Test
    void aDroppedHandleIsClosedWhileItsLoopLives() throws Exception {
        try (var logs = LogCapture.start();
                EventLoop loop = EventLoop.start()) {
            Eventually.collected(
                    "the handle",
                    loop.submit(() -> new WeakReference<>(await(Fs.open(file, "w"))))
                            .get());
            Eventually.holds("it is closed", () -> descriptorsOn(file) == 0);
            assertThat(logs.messages(Level.WARN)).singleElement().asString().contains("unreachable");
        }
    }
}
