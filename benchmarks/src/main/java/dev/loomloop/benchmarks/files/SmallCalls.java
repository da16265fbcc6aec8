package dev.loomloop.benchmarks.files;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.benchmarks.files.Fixtures.SMALL;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.fs.FileChange;
import dev.loomloop.fs.FileHandle;
import dev.loomloop.fs.FileSink;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.Stats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Every operation on something small, where the trip to the pool is much of the cost. */
@SuppressWarnings("NullAway.Init") // An untimed step opens each before its use.
final class SmallCalls extends Script {
    private static final int CALLS = 200;

    /** For what waits for the disk, or leaves much to clear away. */
    private static final int FEW = 20;

    private static final int ENTRIES = 10;
    private static final int LINES = 64;
    private static final String TEXT = ("x".repeat(SMALL / LINES - 1) + "\n").repeat(LINES);
    private static final byte[] BYTES = new byte[SMALL];
    private static final Instant THEN = Instant.ofEpochSecond(1_000_000_000);

    private final Path dir;
    private final Path file;
    private final Path folder;
    private FileHandle handle;
    private FileSink sink;
    private FileChannel channel;
    private WatchService service;

    private SmallCalls(Path dir) {
        this.dir = dir;
        this.file = dir.resolve("file");
        this.folder = dir.resolve("folder");
        untimed(() -> {
            Files.writeString(file, TEXT);
            Fixtures.directory(folder, ENTRIES);
        });
        contents();
        attributes();
        names();
        listings();
        handles();
        sinks();
        watches();
        each(
                "glob",
                _ -> expect(ENTRIES, await(Fs.glob(folder, "f*"))),
                _ -> expect(ENTRIES, Blocking.glob(folder, "**/f?")));
        each(
                "follow",
                _ -> expect(LINES, Fs.follow(file).take(LINES).toList()),
                _ -> expect(LINES, Blocking.lines(file)));
    }

    static Probe probe() {
        Probe probe = new Probe(
                "file-small",
                "one awaited call on a file of 4 KiB or a directory of 10; a watch is set, sees one change and is closed");
        new SmallCalls(Path.of("")).labels().forEach(label -> probe.figure(label, "µs"));
        return onBoth(probe, player -> medians(Duration.ofSeconds(8), 1e3, () -> player.play(SmallCalls::new)));
    }

    private void each(String label, Call loomloop, Call blocking) {
        time(label, CALLS, loomloop, blocking);
    }

    private Path at(String kind, int index) {
        return dir.resolve(kind + index);
    }

    private void contents() {
        each("readFile", _ -> expect(SMALL, await(Fs.readFile(file))), _ -> expect(SMALL, Files.readAllBytes(file)));
        each("readString", _ -> expect(SMALL, await(Fs.readString(file))), _ -> expect(SMALL, Files.readString(file)));
        each("chunks", _ -> expect(SMALL, Streams.chunks(file)), _ -> expect(SMALL, Blocking.chunks(file)));
        each("lines", _ -> expect(LINES, Fs.lines(file).toList()), _ -> expect(LINES, Blocking.lines(file)));
        each("writeFile", i -> await(Fs.writeFile(at("a", i), BYTES)), i -> Files.write(at("a", i), BYTES));
        each("writeString", i -> await(Fs.writeString(at("b", i), TEXT)), i -> Files.writeString(at("b", i), TEXT));
        each("appendFile", i -> await(Fs.appendFile(at("a", i), BYTES)), i -> Files.write(at("a", i), BYTES, APPEND));
        each(
                "appendString",
                i -> await(Fs.appendString(at("b", i), TEXT)),
                i -> Files.writeString(at("b", i), TEXT, APPEND));
        each("truncate", i -> await(Fs.truncate(at("a", i), SMALL)), i -> Blocking.truncate(at("a", i), SMALL));
        each(
                "copyFile",
                i -> await(Fs.copyFile(file, at("c", i))),
                i -> Files.copy(file, at("c", i), REPLACE_EXISTING));
        each(
                "copyFileExclusive",
                i -> await(Fs.copyFileExclusive(file, at("d", i))),
                i -> Files.copy(file, at("d", i)));
        each("cp", i -> await(Fs.cp(file, at("e", i))), i -> Files.copy(file, at("e", i)));
        time(
                "replaceFile",
                FEW,
                i -> await(Fs.replaceFile(at("e", i), BYTES)),
                i -> Blocking.replace(at("e", i), BYTES));
    }

    private void attributes() {
        Path missing = dir.resolve("missing");
        each("stat", _ -> expect(SMALL, await(Fs.stat(file)).size()), _ -> expect(SMALL, size(file)));
        each("lstat", _ -> expect(SMALL, await(Fs.lstat(file)).size()), _ -> expect(SMALL, size(file, NOFOLLOW_LINKS)));
        each(
                "stat of nothing",
                _ -> expect(-1, await(Fs.stat(missing).then(Stats::size).recover(FsException.class, _ -> -1L))),
                _ -> expect(-1, size(missing)));
        each(
                "statfs",
                _ -> expect(1, await(Fs.statfs(file)).blocks() > 0),
                _ -> expect(1, Files.getFileStore(file).getTotalSpace() > 0));
        each("exists", _ -> expect(1, await(Fs.exists(file))), _ -> expect(1, Files.exists(file)));
        each("access", _ -> await(Fs.access(file, AccessMode.READ)), _ -> expect(1, Files.isReadable(file)));
        each("chmod", _ -> await(Fs.chmod(file, 0644)), _ -> Files.setAttribute(file, "unix:mode", 0644));
        each("chown", _ -> await(Fs.chown(file, -1, -1)), _ -> chown());
        each("lchown", _ -> await(Fs.lchown(file, -1, -1)), _ -> chown(NOFOLLOW_LINKS));
        each("utimes", _ -> await(Fs.utimes(file, THEN, THEN)), _ -> utimes());
        each("lutimes", _ -> await(Fs.lutimes(file, THEN, THEN)), _ -> utimes(NOFOLLOW_LINKS));
    }

    private void names() {
        each("link", i -> await(Fs.link(file, at("h", i))), i -> Files.createLink(at("h", i), file));
        each("symlink", i -> await(Fs.symlink(file, at("s", i))), i -> Files.createSymbolicLink(at("s", i), file));
        each(
                "readlink",
                i -> expect(1, await(Fs.readlink(at("s", i))).equals(file)),
                i -> expect(1, Files.readSymbolicLink(at("s", i)).equals(file)));
        each(
                "realpath",
                i -> expect(1, await(Fs.realpath(at("s", i))).endsWith("file")),
                i -> expect(1, at("s", i).toRealPath().endsWith("file")));
        each(
                "rename",
                i -> await(Fs.rename(at("a", i), at("r", i))),
                i -> Files.move(at("a", i), at("r", i), ATOMIC_MOVE));
        each("unlink", i -> await(Fs.unlink(at("r", i))), i -> Files.delete(at("r", i)));
        each("rm", i -> await(Fs.rm(at("b", i))), i -> Files.delete(at("b", i)));
        each("mkdir", i -> await(Fs.mkdir(at("m", i))), i -> Files.createDirectory(at("m", i)));
        each("rmdir", i -> await(Fs.rmdir(at("m", i))), i -> Files.delete(at("m", i)));
        time(
                "mkdirRecursive",
                FEW,
                i -> await(Fs.mkdirRecursive(at("m", i).resolve("a/b"))),
                i -> Files.createDirectories(at("m", i).resolve("a/b")));
        time("mkdtemp", FEW, _ -> await(Fs.mkdtemp(dir.resolve("t"))), _ -> Files.createTempDirectory(dir, "t"));
    }

    private void listings() {
        Call typed = _ -> expect(ENTRIES, Blocking.regularFiles(folder));
        Call walked = _ -> expect(ENTRIES + 1, Blocking.walk(folder));
        each("readdir", _ -> expect(ENTRIES, await(Fs.readdir(folder))), _ -> expect(ENTRIES, Blocking.names(folder)));
        each("readdirWithTypes", _ -> expect(ENTRIES, await(Fs.readdirWithTypes(folder))), typed);
        each("opendir", _ -> expect(ENTRIES, Fs.opendir(folder).toList()), typed);
        each("readdirRecursive", _ -> expect(ENTRIES, await(Fs.readdirRecursive(folder))), walked);
        each("walk", _ -> expect(ENTRIES, Fs.walk(folder).toList()), walked);
    }

    /** A channel has no attributes, so plain Java goes by the path for those. */
    private void handles() {
        Path opened = at("c", 0);
        ByteBuffer whole = ByteBuffer.allocate(SMALL);
        ByteBuffer[] halves = {ByteBuffer.allocate(SMALL / 2), ByteBuffer.allocate(SMALL / 2)};
        each(
                "open and close",
                _ -> FileHandle.open(file, "r").close(),
                _ -> FileChannel.open(file).close());
        each(
                "open, handle.readFile and close",
                _ -> {
                    try (FileHandle reader = FileHandle.open(file, "r")) {
                        expect(SMALL, await(reader.readFile()));
                    }
                },
                _ -> expect(SMALL, Files.readAllBytes(file)));
        untimed(() -> handle = FileHandle.open(opened, "r+"), () -> channel = FileChannel.open(opened, READ, WRITE));
        each(
                "handle.read",
                _ -> expect(SMALL, await(handle.read(whole.clear(), 0))),
                _ -> expect(SMALL, channel.read(whole.clear(), 0)));
        each(
                "handle.readv",
                _ -> expect(SMALL, await(handle.readv(List.of(cleared(halves)), 0))),
                _ -> expect(SMALL, channel.position(0).read(cleared(halves))));
        each(
                "handle.write",
                _ -> expect(SMALL, await(handle.write(BYTES, 0))),
                _ -> expect(SMALL, channel.write(whole.clear(), 0)));
        each(
                "handle.writev",
                _ -> expect(SMALL, await(handle.writev(List.of(cleared(halves)), 0))),
                _ -> expect(SMALL, channel.position(0).write(cleared(halves))));
        each("handle.stat", _ -> expect(SMALL, await(handle.stat()).size()), _ -> expect(SMALL, size(opened)));
        each("handle.truncate", i -> await(handle.truncate(SMALL - 1L - i)), i -> channel.truncate(SMALL - 1L - i));
        each("handle.chmod", _ -> await(handle.chmod(0644)), _ -> Files.setAttribute(opened, "unix:mode", 0644));
        each("handle.chown", _ -> await(handle.chown(-1, -1)), _ -> chown());
        each("handle.utimes", _ -> await(handle.utimes(THEN, THEN)), _ -> utimes());
        time("handle.sync", FEW, _ -> await(handle.sync()), _ -> channel.force(true));
        time("handle.datasync", FEW, _ -> await(handle.datasync()), _ -> channel.force(false));
        untimed(() -> handle.close(), () -> channel.close());
    }

    private void sinks() {
        Path opened = at("d", 0);
        each(
                "sink: open, write and close",
                i -> {
                    try (FileSink writer = FileSink.open(at("k", i), "w")) {
                        writer.write(BYTES);
                    }
                },
                i -> Files.write(at("k", i), BYTES));
        untimed(() -> sink = FileSink.open(opened, "a"), () -> channel = FileChannel.open(opened, APPEND));
        each(
                "sink: offer and flush",
                _ -> {
                    expect(1, sink.offer(BYTES));
                    await(sink.flush());
                },
                _ -> expect(SMALL, channel.write(ByteBuffer.wrap(BYTES))));
        time("sink.sync", FEW, _ -> await(sink.sync()), _ -> channel.force(true));
        untimed(() -> sink.close(), () -> channel.close());
    }

    private void watches() {
        Call blocking = _ -> {
            WatchKey key = Blocking.watch(service, folder);
            touch();
            expect(1, Blocking.awaitChange(service));
            key.cancel();
        };
        untimed(() -> {}, () -> service = dir.getFileSystem().newWatchService());
        time("watch", FEW, _ -> seeChange(Fs.watch(folder)), blocking);
        time("watchRecursive", FEW, _ -> seeChange(Fs.watchRecursive(folder)), blocking);
        untimed(() -> {}, () -> service.close());
    }

    private void seeChange(Promise<AsyncStream<FileChange>> watch) throws IOException {
        try (AsyncStream<FileChange> changes = await(watch)) {
            touch();
            expect(1, changes.iterator().hasNext());
        }
    }

    private void touch() throws IOException {
        Files.write(folder.resolve("f0"), new byte[1], APPEND);
    }

    private static ByteBuffer[] cleared(ByteBuffer[] buffers) {
        for (ByteBuffer buffer : buffers) {
            buffer.clear();
        }
        return buffers;
    }

    private static long size(Path path, LinkOption... links) throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class, links).size();
        } catch (NoSuchFileException missing) {
            return -1;
        }
    }

    private void chown(LinkOption... links) throws IOException {
        Files.setAttribute(file, "unix:uid", -1, links);
        Files.setAttribute(file, "unix:gid", -1, links);
    }

    private void utimes(LinkOption... links) throws IOException {
        Files.getFileAttributeView(file, BasicFileAttributeView.class, links)
                .setTimes(FileTime.from(THEN), FileTime.from(THEN), null);
    }
}
