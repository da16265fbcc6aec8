package dev.loomloop.fs.faults;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.fifo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.FileHandle;
import dev.loomloop.fs.FileSink;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.support.Child;
import dev.loomloop.fs.support.FileTest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignalTest extends FileTest {
    private static final int WRITES = 20_000;
    private static final int SIZE = 1 << 20;

    private static Iterator<String> linesOf(Process process) {
        return Child.withoutLogging(process.inputReader().lines()).iterator();
    }

    @Test
    void sigtermFinishesTheWritesThatWereIssued() throws Exception {
        fifo(dir.resolve("gate"));
        Process child = Child.of(Writer.class, dir).start();
        try {
            Iterator<String> output = linesOf(child);
            assertThat(output.next()).isEqualTo("issued");
            child.toHandle().destroy();
            assertThat(output.next()).isEqualTo("terminating");
            // Until now the first job in each queue was stuck, so all the writes were in flight.
            Files.writeString(dir.resolve("gate"), "opened\n");
            assertThat(child.waitFor()).isEqualTo(143);
        } finally {
            child.destroyForcibly();
        }
        List<String> numbers =
                IntStream.range(0, WRITES).mapToObj(String::valueOf).toList();
        assertThat(Files.readAllLines(dir.resolve("path")))
                .isEqualTo(Stream.concat(Stream.of("opened"), numbers.stream()).toList());
        assertThat(Files.readAllLines(dir.resolve("handle"))).isEqualTo(numbers);
        assertThat(Files.readAllLines(dir.resolve("sink"))).isEqualTo(numbers);
    }

    static final class Writer {
        public static void main(String[] args) {
            Path dir = Path.of(args[0]);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("terminating")));
            EventLoop.run(() -> {
                FileHandle handle = await(Fs.open(dir.resolve("handle"), "w"));
                FileSink sink = await(Fs.openSink(dir.resolve("sink")));
                Fs.copyFile(dir.resolve("gate"), dir.resolve("path"));
                for (int i = 0; i < WRITES; i++) {
                    Fs.appendString(dir.resolve("path"), i + "\n");
                    handle.write(bytes(i + "\n"));
                    sink.write(i + "\n");
                }
                System.out.println("issued");
                try (handle;
                        sink) {
                    sleep(60_000);
                }
            });
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 7})
    void aKilledReplaceLeavesOneWholeVersionAndNoAcknowledgedOneIsLost(int delayMillis) throws Exception {
        Process child = Child.of(Replacer.class, file).start();
        int acknowledged;
        try {
            Iterator<String> output = linesOf(child);
            acknowledged = Integer.parseInt(output.next());
            for (int i = 0; i < 20; i++) {
                assertWholeVersion(acknowledged);
            }
            Thread.sleep(delayMillis);
            child.toHandle().destroyForcibly();
            while (output.hasNext()) {
                acknowledged = Integer.parseInt(output.next());
            }
            assertThat(child.waitFor()).isEqualTo(137);
        } finally {
            child.destroyForcibly();
        }
        assertWholeVersion(acknowledged);
    }

    private void assertWholeVersion(int atLeast) throws IOException {
        byte[] content = Files.readAllBytes(file);
        int version = ByteBuffer.wrap(content).getInt();
        assertThat(version).isGreaterThanOrEqualTo(atLeast);
        assertThat(Arrays.mismatch(content, version(version))).isEqualTo(-1);
    }

    private static byte[] version(int number) {
        byte[] content = new byte[SIZE];
        Arrays.fill(content, (byte) number);
        return ByteBuffer.wrap(content).putInt(number).array();
    }

    static final class Replacer {
        public static void main(String[] args) {
            EventLoop.run(() -> {
                for (int number = 1; number < 10_000; number++) {
                    await(Fs.replaceFile(Path.of(args[0]), version(number)));
                    System.out.println(number);
                }
            });
        }
    }
}
