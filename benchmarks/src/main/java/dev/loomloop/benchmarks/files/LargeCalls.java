package dev.loomloop.benchmarks.files;

import static dev.loomloop.api.Async.await;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.loomloop.api.Handler;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.fs.FileHandle;
import dev.loomloop.fs.FileSink;
import dev.loomloop.fs.Fs;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Every operation that moves bytes, on many of them. */
@SuppressWarnings("NullAway.Init") // An untimed step opens each before its use.
final class LargeCalls extends Script {
    private static final int SIZE = 16 * Fixtures.MEBIBYTE;
    private static final int BLOCK = 64 * 1024;
    private static final int LINES = SIZE / 64;

    /** Made on first use, since every process of the suite builds the script. */
    private static final class Data {
        static final String TEXT = ("x".repeat(SIZE / LINES - 1) + "\n").repeat(LINES);
        static final byte[] BYTES = new byte[SIZE];

        static ByteBuffer whole() {
            return ByteBuffer.wrap(BYTES);
        }

        static ByteBuffer[] halves() {
            return new ByteBuffer[] {whole().limit(SIZE / 2), whole().position(SIZE / 2)};
        }
    }

    private FileHandle handle;
    private FileChannel channel;

    private LargeCalls(Path dir) {
        Path file = dir.resolve("file");
        Path text = dir.resolve("text");
        Path copy = dir.resolve("copy");
        Path opened = dir.resolve("opened");
        Path sunk = dir.resolve("sunk");
        once("writeFile", () -> await(Fs.writeFile(file, Data.BYTES)), () -> Files.write(file, Data.BYTES));
        once("writeString", () -> await(Fs.writeString(text, Data.TEXT)), () -> Files.writeString(text, Data.TEXT));
        once("readFile", () -> expect(SIZE, await(Fs.readFile(file))), () -> expect(SIZE, Files.readAllBytes(file)));
        once("readString", () -> expect(SIZE, await(Fs.readString(text))), () -> expect(SIZE, Files.readString(text)));
        once("chunks", () -> expect(SIZE, Streams.chunks(file)), () -> expect(SIZE, Blocking.chunks(file)));
        once("lines", () -> expect(LINES, count(Fs.lines(text))), () -> expect(LINES, Blocking.lines(text)));
        once("copyFile", () -> await(Fs.copyFile(file, copy)), () -> Files.copy(file, copy));
        once("appendFile", () -> await(Fs.appendFile(file, Data.BYTES)), () -> Files.write(file, Data.BYTES, APPEND));
        once("truncate", () -> await(Fs.truncate(file, SIZE)), () -> Blocking.truncate(file, SIZE));
        untimed(
                () -> handle = FileHandle.open(opened, "w+"),
                () -> channel = FileChannel.open(opened, READ, WRITE, CREATE));
        once(
                "handle.write",
                () -> expect(SIZE, await(handle.write(Data.BYTES, 0))),
                () -> expect(SIZE, channel.write(Data.whole(), 0)));
        once(
                "handle.writev",
                () -> expect(SIZE, await(handle.writev(List.of(Data.halves()), 0))),
                () -> expect(SIZE, channel.write(Data.halves())));
        once(
                "handle.read",
                () -> expect(SIZE, await(handle.read(Data.whole(), 0))),
                () -> expect(SIZE, channel.read(Data.whole(), 0)));
        once(
                "handle.readv",
                () -> expect(SIZE, await(handle.readv(List.of(Data.halves()), 0))),
                () -> expect(SIZE, channel.position(0).read(Data.halves())));
        once(
                "handle.readFile",
                () -> expect(SIZE, await(handle.readFile())),
                () -> expect(SIZE, Files.readAllBytes(opened)));
        untimed(() -> handle.close(), () -> channel.close());
        once(
                "sink, in writes of 64 KiB",
                () -> {
                    try (FileSink sink = FileSink.open(sunk, "w")) {
                        inBlocks(sink::write);
                    }
                },
                () -> {
                    try (OutputStream out = Files.newOutputStream(sunk)) {
                        inBlocks(out::write);
                    }
                });
        once("replaceFile", () -> await(Fs.replaceFile(copy, Data.BYTES)), () -> Blocking.replace(copy, Data.BYTES));
        once(
                "follow",
                () -> expect(LINES, count(Fs.follow(text).take(LINES))),
                () -> expect(LINES, Blocking.lines(text)));
    }

    static Probe probe() {
        Probe probe = new Probe("file-large", "one call on 16 MiB");
        new LargeCalls(Path.of("")).labels().forEach(label -> probe.figure(label, "ms"));
        return onBoth(probe, player -> medians(Duration.ofSeconds(4), 1e6, () -> player.play(LargeCalls::new)));
    }

    private static void inBlocks(Handler<byte[]> write) throws Exception {
        byte[] block = new byte[BLOCK];
        for (int i = 0; i < SIZE / BLOCK; i++) {
            write.accept(block);
        }
    }
}
