package dev.loomloop.fs.error;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.loomloop.api.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Recognises an error's text in any language, by causing known errors that change nothing and comparing theirs. */
final class Translations {
    private record Sample(Code code, Block<IOException> cause) {}

    private static final Path NULL_DEVICE = Path.of("/dev/null");

    /** EMFILE comes first, because without descriptors the later samples fail with its text too. */
    private static final List<Sample> SAMPLES = List.of(
            new Sample(Code.EMFILE, () -> FileChannel.open(NULL_DEVICE).close()),
            new Sample(Code.ENOTDIR, () -> Files.readSymbolicLink(NULL_DEVICE.resolve("x"))),
            new Sample(Code.ENAMETOOLONG, () -> Files.readSymbolicLink(Path.of("/" + "x".repeat(5000)))),
            new Sample(Code.EISDIR, () -> FileChannel.open(Path.of("/"), WRITE).close()),
            new Sample(Code.ENOSPC, Translations::writeToFullDevice),
            new Sample(Code.EPERM, () -> Files.setAttribute(Path.of("/proc/self/status"), "unix:mode", 0444)),
            new Sample(Code.EINVAL, Translations::syncNullDevice),
            new Sample(Code.EPIPE, Translations::writeToBrokenPipe));

    private Translations() {}

    static Code recognise(String text) {
        // Descriptors come and go: the text of EMFILE must not be taken for that of a sample which needed one.
        for (Sample sample : SAMPLES) {
            if (failsWith(sample, text) && (sample.code() == Code.EMFILE || !failsWith(SAMPLES.getFirst(), text))) {
                return sample.code();
            }
        }
        return Code.UNKNOWN;
    }

    private static boolean failsWith(Sample sample, String text) {
        try {
            sample.cause().run();
            return false;
        } catch (IOException error) {
            return !text.isEmpty() && text.equals(Diagnosis.textOf(error));
        }
    }

    private static void writeToFullDevice() throws IOException {
        try (FileChannel full = FileChannel.open(Path.of("/dev/full"), WRITE)) {
            full.write(ByteBuffer.allocate(1));
        }
    }

    private static void syncNullDevice() throws IOException {
        try (FileChannel device = FileChannel.open(NULL_DEVICE)) {
            device.force(true);
        }
    }

    private static void writeToBrokenPipe() throws IOException {
        Pipe pipe = Pipe.open();
        try (Pipe.SinkChannel sink = pipe.sink()) {
            pipe.source().close();
            sink.write(ByteBuffer.allocate(1));
        }
    }
}
