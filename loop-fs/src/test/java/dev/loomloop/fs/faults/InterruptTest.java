package dev.loomloop.fs.faults;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.descriptorsOn;
import static dev.loomloop.fs.support.Fixtures.fifo;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.FileHandle;
import dev.loomloop.fs.FileSink;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.support.FileTest;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** An interrupt at each point where a body waits for a file. */
class InterruptTest extends FileTest {
    /** Returns once the body has been interrupted in its first wait. */
    private static Promise<?> interrupted(Action body) {
        AtomicReference<Thread> thread = new AtomicReference<>();
        Promise<?> outcome = async(() -> {
            thread.set(Thread.currentThread());
            body.run();
        });
        thread.get().interrupt();
        return outcome;
    }

    private static void assertAborted(Action body) {
        assertThatThrownBy(() -> await(interrupted(body))).isInstanceOf(AbortException.class);
    }

    @Test
    void itAbortsAnAwaitAndHarmsNeitherTheWriteNorTheHandle() {
        EventLoop.run(() -> {
            try (FileHandle handle = await(Fs.open(file, "w"))) {
                assertThatThrownBy(() -> await(async(() -> {
                            Thread.currentThread().interrupt();
                            await(handle.write(bytes("one ")));
                        })))
                        .isInstanceOf(AbortException.class);
                await(handle.write(bytes("two")));
            }
        });
        assertThat(file).hasContent("one two");
    }

    @Test
    void itEndsTheWaitOfEachStream() throws Exception {
        Path pipe = fifo(dir.resolve("pipe"));
        write("file", "");
        try (var _ = FileChannel.open(pipe, READ, WRITE)) {
            EventLoop.run(() -> {
                assertAborted(() -> Fs.chunks(pipe).toList());
                assertAborted(() -> Fs.lines(pipe).toList());
                assertAborted(() -> Fs.follow(file).toList());
                var changes = await(Fs.watch(dir));
                assertAborted(changes::toList);
                while (descriptorsOn(dir) > 1) {
                    sleep(1);
                }
            });
        }
    }

    @Test
    void itEndsAnOpenThatIsStuck() throws Exception {
        Path pipe = fifo(file);
        EventLoop.run(() -> assertAborted(() -> FileHandle.open(pipe, "r").close()));
        // The kernel still holds the open, if it had begun.
        FileChannel.open(pipe, READ, WRITE).close();
    }

    @Test
    void itEndsTheWaitOfAFullSinkWhichAddsNothingMoreAndLosesNothing() throws Exception {
        Path pipe = fifo(file);
        int accepted = 8 * FileSink.HIGH_WATER_MARK;
        EventLoop.run(() -> {
            Promise<FileSink> opening = Fs.openSink(pipe);
            try (FileHandle reader = await(Fs.open(pipe))) {
                FileSink sink = await(opening);
                sink.write(new byte[accepted]);
                assertAborted(() -> sink.write("refused"));
                Promise<?> closing = sink.closeAsync();
                assertThat(await(reader.readFile())).hasSize(accepted);
                await(closing);
            }
        });
    }

    @Test
    void itDoesNotCutACloseShort() throws IOException {
        EventLoop.run(() -> {
            FileSink sink = FileSink.open(file, "w");
            sink.write(new byte[1 << 20]);
            await(interrupted(() -> {
                sink.close();
                assertThat(descriptorsOn(dir)).isZero();
            }));
        });
        assertThat(file).hasSize(1 << 20);
    }

    @Test
    void oneThatReachesARunnerDoesNotCloseTheNextFile() throws IOException {
        write("file", "read");
        Files.createDirectory(dir.resolve("sub"));
        EventLoop.run(() -> {
            try (FileHandle handle = FileHandle.open(file, "r")) {
                Fs.walk(dir, _ -> {
                            Thread.currentThread().interrupt();
                            return true;
                        })
                        .toList();
                assertThat(await(handle.readFile())).isEqualTo(bytes("read"));
            }
        });
    }
}
