package dev.loomloop.fs;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.descriptorsOn;
import static dev.loomloop.fs.support.Fixtures.fifo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.fs.support.FileTest;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class AbortTest extends FileTest {
    private final AbortController controller = new AbortController();

    @Test
    void anAbortedSignalStartsNothing() {
        Exception reason = new Exception("why");
        AbortSignal aborted = AbortSignal.aborted(reason);
        EventLoop.run(() -> {
            assertThatThrownBy(() -> await(Fs.writeFile(file, bytes("x"), aborted)))
                    .isInstanceOf(AbortException.class)
                    .cause()
                    .isSameAs(reason);
            assertThatThrownBy(() -> await(Fs.open(file, "w", aborted))).isInstanceOf(AbortException.class);
            assertThatThrownBy(() -> await(Fs.watch(dir, aborted))).isInstanceOf(AbortException.class);
            assertThatThrownBy(() -> Fs.opendir(dir, aborted).toList()).isInstanceOf(AbortException.class);
            assertThat(await(Fs.exists(file))).isFalse();
        });
    }

    @Test
    void aStuckReadIsRejectedAtOnceAndLetsTheLoopEnd() throws Exception {
        Path pipe = fifo(file);
        try (var _ = FileChannel.open(pipe, READ, WRITE)) {
            EventLoop.run(() -> {
                Promise<byte[]> read = Fs.readFile(pipe, controller.signal());
                awaitDescriptors(2);
                controller.abort();
                assertThatThrownBy(() -> await(read)).isInstanceOf(AbortException.class);
            });
        }
    }

    @Test
    void anOpenThatEndsAfterItsAbortClosesTheFile() throws Exception {
        Path pipe = fifo(file);
        EventLoop.run(() -> {
            Promise<FileHandle> open = Fs.open(pipe, "r", controller.signal());
            // This open returns only once the other has begun. The loop is held here, so the abort comes first.
            try (var _ = FileChannel.open(pipe, WRITE)) {
                Eventually.holds("both ends are open", () -> descriptorsOn(dir) == 2);
                controller.abort();
                assertThatThrownBy(() -> await(open)).isInstanceOf(AbortException.class);
            }
            awaitDescriptors(0);
        });
    }

    @Test
    void aWriteThatWaitsItsTurnIsDroppedAndTheOthersGoOn() throws Exception {
        Path pipe = fifo(file);
        EventLoop.run(() -> {
            Fs.writeString(pipe, "first ");
            Promise<?> dropped = Fs.writeFile(pipe, bytes("dropped "), controller.signal());
            Promise<?> last = Fs.writeString(pipe, "last");
            controller.abort();
            assertThatThrownBy(() -> await(dropped)).isInstanceOf(AbortException.class);
            try (FileHandle reader = await(Fs.open(pipe, "r+"))) {
                await(last);
                ByteBuffer buffer = ByteBuffer.allocate(100);
                assertThat(new String(buffer.array(), 0, await(reader.read(buffer)), UTF_8))
                        .isEqualTo("first last");
            }
        });
    }

    @Test
    void abortingOneReadLeavesTheHandleOpen() throws Exception {
        Path pipe = fifo(file);
        EventLoop.run(() -> {
            try (FileHandle handle = await(Fs.open(pipe, "r+"))) {
                Promise<Integer> first = handle.read(ByteBuffer.allocate(1));
                Promise<Integer> aborted = handle.read(ByteBuffer.allocate(1), FileHandle.CURSOR, controller.signal());
                controller.abort();
                assertThatThrownBy(() -> await(aborted)).isInstanceOf(AbortException.class);
                assertThatThrownBy(() -> withTimeout(Duration.ofMillis(5), () -> await(first)))
                        .isInstanceOf(DeadlineException.class);
                await(Fs.writeString(pipe, "abc"));
                assertThat(await(first)).isEqualTo(1);
                assertThat(await(handle.read(ByteBuffer.allocate(8)))).isEqualTo(2);
            }
        });
    }

    @Test
    void anAbortRacingAWriteTellsTheTruth() {
        EventLoop.run(() -> {
            int acknowledged = 0;
            await(Fs.writeString(file, ""));
            for (int i = 0; i < 3000; i++) {
                AbortController racer = new AbortController();
                Promise<?> write = Fs.appendFile(file, bytes("x"), racer.signal());
                for (int spin = i % 100; spin > 0; spin--) {
                    Thread.onSpinWait();
                }
                racer.abort();
                acknowledged += await(write.then(_ -> 1).recover(AbortException.class, _ -> 0));
            }
            assertThat(await(Fs.stat(file)).size()).isEqualTo(acknowledged);
        });
    }

    @Test
    void aStreamThatIsStuckClosesItsDescriptorOnEitherKindOfAbort() throws Exception {
        Path pipe = fifo(file);
        try (var _ = FileChannel.open(pipe, READ, WRITE)) {
            EventLoop.run(() -> {
                Promise<?> reading =
                        async(() -> Fs.lines(pipe, controller.signal()).toList());
                awaitDescriptors(2);
                controller.abort();
                assertThatThrownBy(() -> await(reading)).isInstanceOf(AbortException.class);
                assertThat(descriptorsOn(dir)).isEqualTo(1);

                assertThatThrownBy(() -> withTimeout(
                                Duration.ofMillis(20), () -> Fs.chunks(pipe).toList()))
                        .isInstanceOf(DeadlineException.class);
                awaitDescriptors(1);
            });
        }
    }

    private void awaitDescriptors(int count) {
        while (descriptorsOn(dir) != count) {
            sleep(1);
        }
    }
}
