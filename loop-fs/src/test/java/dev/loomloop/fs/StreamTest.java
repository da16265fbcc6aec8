package dev.loomloop.fs;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.codeOf;
import static dev.loomloop.fs.support.Fixtures.descriptorsOn;
import static dev.loomloop.fs.support.Fixtures.fifo;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.support.Child;
import dev.loomloop.fs.support.FileTest;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class StreamTest extends FileTest {
    @Test
    void linesOfAFileAsWindowsSavesIt() throws IOException {
        write("file", "\uFEFFnaïve\r\n\r\nold mac\rlast");
        Path wide = Files.writeString(dir.resolve("wide"), "\uFEFFone\r\ntwo\r\n", UTF_16LE);
        EventLoop.run(() -> {
            assertThat(Fs.lines(file).toList()).containsExactly("naïve", "", "old mac", "last");
            assertThat(Fs.lines(wide, UTF_16).toList()).containsExactly("one", "two");
        });
    }

    @Test
    void anEndlessLineIsRefusedAfterTheLinesBeforeIt() throws IOException {
        write("file", "short\nfar too long\n");
        EventLoop.run(() -> {
            List<String> seen = new ArrayList<>();
            assertThatThrownBy(() -> Fs.lines(file, UTF_8, 5).forEach(seen::add))
                    .hasMessageContainingAll("ERR_FS_LINE_TOO_LONG", "5 chars", "Fs.chunks", file.toString());
            assertThat(seen).containsExactly("short");
            assertThat(codeOf(() -> Fs.lines(Path.of("/dev/zero")).toList())).isEqualTo("ERR_FS_LINE_TOO_LONG");
        });
    }

    @Test
    void aStreamHoldsItsDescriptorOnlyWhileItIsRead() throws IOException {
        Files.write(file, new byte[4 << 20]);
        EventLoop.run(() -> {
            try (AsyncStream<byte[]> chunks = Fs.chunks(file)) {
                assertThat(descriptorsOn(file)).isZero();
                chunks.iterator().next();
                assertThat(descriptorsOn(file)).isEqualTo(1);
            }
            assertThat(descriptorsOn(file)).isZero();
            await(async(() -> Fs.chunks(file).iterator().next()));
            assertThat(descriptorsOn(file)).as("after its reader abandoned it").isZero();
        });
    }

    @Test
    void linesOfAPipeComeAsTheyAreWritten() throws Exception {
        Path pipe = fifo(file);
        EventLoop.run(() -> {
            Iterator<String> lines = Fs.lines(pipe).iterator();
            try (FileHandle writer = await(Fs.open(pipe, "r+"))) {
                writer.write(bytes("one\ntw"));
                assertThat(lines.next()).isEqualTo("one");
                writer.write(bytes("o"));
            }
            assertThat(lines.next()).isEqualTo("two");
            assertThat(lines.hasNext()).isFalse();
        });
    }

    @Test
    void timersFireWhileAnEndlessStreamIsRead() {
        EventLoop.run(() -> {
            AtomicBoolean fired = new AtomicBoolean();
            setTimeout(() -> fired.set(true), 5);
            for (byte[] chunk : Fs.chunks(Path.of("/dev/zero"))) {
                assertThat(chunk).isNotEmpty();
                if (fired.get()) {
                    break;
                }
            }
        });
    }

    @Test
    void aFileFarLargerThanTheHeapIsStreamed() throws Exception {
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(512 << 20);
        }
        assertThat(Child.of(SmallHeap.class, file).flags("-Xmx16m").run())
                .containsExactly(String.valueOf(512 << 20), "ERR_FS_FILE_TOO_LARGE");
    }

    static final class SmallHeap {
        public static void main(String[] args) {
            EventLoop.run(() -> {
                long total = 0;
                for (byte[] chunk : Fs.chunks(Path.of(args[0]))) {
                    total += chunk.length;
                }
                System.out.println(total);
                System.out.println(codeOf(Fs.readFile(Path.of(args[0]))));
            });
        }
    }
}
