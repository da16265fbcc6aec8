package dev.loomloop.fs;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.callbacks.Callbacks.callbackify;
import static dev.loomloop.fs.support.Fixtures.FULL_DEVICE;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.codeOf;
import static dev.loomloop.fs.support.Fixtures.fifo;
import static dev.loomloop.fs.support.Fixtures.randomBytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.support.FileTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WholeFileTest extends FileTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 65_535, 65_536, 65_537, 262_143, 262_144, 262_145, 3_000_001})
    void bytesSurviveEveryWayOfWritingAndReading(int size) throws Exception {
        byte[] data = randomBytes(size);
        EventLoop.run(() -> {
            await(Fs.writeFile(file, data));
            await(Fs.copyFile(file, dir.resolve("copy")));
            await(Fs.replaceFile(dir.resolve("replaced"), data));
            for (String name : List.of("file", "copy", "replaced")) {
                assertThat(Files.readAllBytes(dir.resolve(name))).isEqualTo(data);
            }
            assertThat(await(Fs.readFile(file))).isEqualTo(data);
            ByteArrayOutputStream streamed = new ByteArrayOutputStream();
            Fs.chunks(file).forEach(streamed::writeBytes);
            assertThat(streamed.toByteArray()).isEqualTo(data);
        });
    }

    @Test
    void aWriteLeavesNothingOfTheOldContent() {
        EventLoop.run(() -> {
            for (int size : new int[] {10, 10, 11, 3, 0, 100_000, 65_536, 70_000, 1}) {
                await(Fs.writeFile(file, randomBytes(size)));
                assertThat(await(Fs.readFile(file))).isEqualTo(randomBytes(size));
            }
            await(Fs.writeString(Path.of("/dev/null"), "a device cannot be emptied"));
        });
    }

    @Test
    void textKeepsItsBomAndLineEndingsAndReplacesMalformedBytes() {
        EventLoop.run(() -> {
            await(Fs.writeString(file, "\uFEFFcafé\r\n"));
            await(Fs.appendFile(
                    file, new byte[] {(byte) 0xFF, ' ', (byte) 0xC0, (byte) 0x80, ' ', (byte) 0xE2, (byte) 0x82}));
            assertThat(await(Fs.readString(file))).isEqualTo("\uFEFFcafé\r\n\uFFFD \uFFFD\uFFFD \uFFFD");
            await(Fs.writeString(file, "é", ISO_8859_1));
            await(Fs.appendString(file, "ü", ISO_8859_1));
            assertThat(file).hasSize(2);
            assertThat(await(Fs.readString(file, ISO_8859_1))).isEqualTo("éü");
        });
    }

    @Test
    void procFilesAndFifosAreReadToTheirEnd() throws Exception {
        Path pipe = fifo(file);
        byte[] data = randomBytes(500_000);
        EventLoop.run(() -> {
            assertThat(await(Fs.readFile(Path.of("/proc/self/cmdline"))))
                    .isNotEmpty()
                    .isEqualTo(Files.readAllBytes(Path.of("/proc/self/cmdline")));
            Promise<byte[]> read = Fs.readFile(pipe);
            await(Fs.writeFile(pipe, data));
            assertThat(await(read)).isEqualTo(data);
        });
    }

    @Test
    void aFileTooLargeForAnArrayIsRefusedWithAPointerToStreams() throws IOException {
        Files.createFile(file);
        EventLoop.run(() -> {
            await(Fs.truncate(file, 3L << 30));
            assertThatThrownBy(() -> await(Fs.readFile(file)))
                    .hasMessageStartingWith("ERR_FS_FILE_TOO_LARGE")
                    .hasMessageContaining("Fs.chunks");
        });
    }

    @Test
    void anErrorHasNodesFieldsTheJdksCauseAndTheCallersFrames() {
        Path dest = dir.resolve("dest");
        EventLoop.run(() -> {
            FsException error = catchThrowableOfType(FsException.class, () -> await(Fs.rename(file, dest)));
            assertThat(error)
                    .hasMessage("ENOENT: no such file or directory, rename '" + file + "' -> '" + dest + "'")
                    .hasCauseInstanceOf(NoSuchFileException.class);
            assertThat(List.of(error.code(), error.syscall(), error.path(), error.dest()))
                    .isEqualTo(List.of("ENOENT", "rename", file, dest));
            assertThat(error.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().equals(WholeFileTest.class.getName()));
        });
    }

    @Test
    void theGenericAdapterGivesTheErrorFirstForm() throws IOException {
        write("file", "text");
        List<String> calls = new ArrayList<>();
        EventLoop.run(() -> {
            callbackify(Fs.readString(file), (error, text) -> calls.add(error + " " + text));
            callbackify(Fs.readString(dir), (error, text) -> calls.add(((FsException) error).code() + " " + text));
        });
        assertThat(calls).containsExactlyInAnyOrder("null text", "EISDIR null");
    }

    @Test
    void misuseIsRefusedAtTheCall() {
        assertThatThrownBy(() -> Fs.readFile(file)).hasMessageContaining("no event loop");
        EventLoop.run(() -> {
            assertThatThrownBy(() -> Fs.readFile(null)).hasMessage("path");
            assertThatThrownBy(() -> Fs.writeFile(file, null)).hasMessage("data");
            assertThatThrownBy(() -> Fs.rename(file, null)).isInstanceOf(NullPointerException.class);
            assertThatThrownBy(() -> Fs.open(file, "rw")).hasMessageContaining("Unknown flags \"rw\"");
            assertThatThrownBy(() -> Fs.chmod(file, -1)).hasMessageContaining("octal");
            await(Fs.writeString(file, "the path is still usable"));
        });
    }

    @Test
    void statGivesWhatWasSet() throws Exception {
        Instant read = Instant.ofEpochSecond(1_000, 123_456_000);
        Instant changed = Instant.ofEpochSecond(2_000);
        write("file", "12345");
        Path pipe = fifo(dir.resolve("pipe"));
        EventLoop.run(() -> {
            Fs.chmod(file, 01640);
            Fs.utimes(file, read, changed);
            Fs.link(file, dir.resolve("other"));
            Stats stats = await(Fs.stat(dir.resolve("other")));
            assertThat(List.of(stats.size(), stats.permissions(), stats.nlink(), stats.atime(), stats.mtime()))
                    .isEqualTo(List.of(5L, 01640, 2, read, changed));
            assertThat(stats.isSameFile(await(Fs.stat(file)))).isTrue();
            assertThat(await(Fs.stat(FULL_DEVICE)).type()).isEqualTo(FileType.CHARACTER_DEVICE);
            StatFs space = await(Fs.statfs(file));
            assertThat(space.bsize() * space.blocks())
                    .isEqualTo(Files.getFileStore(file).getTotalSpace());
            await(Fs.access(file, AccessMode.READ, AccessMode.WRITE));
            assertThat(codeOf(Fs.access(file, AccessMode.EXECUTE))).isEqualTo("EACCES");

            await(Fs.utimes(pipe, read, changed));
            assertThat(await(Fs.stat(pipe)).mtime()).isEqualTo(changed);
            assertThat(codeOf(Fs.readdir(pipe))).isEqualTo("ENOTDIR");
        });
    }

    @Test
    void replaceKeepsTheModeAndWritesThroughALink() throws IOException {
        write("file", "old");
        Path link = Files.createSymbolicLink(dir.resolve("link"), Path.of("file"));
        EventLoop.run(() -> {
            await(Fs.chmod(file, 0751));
            try (FileHandle before = await(Fs.open(file))) {
                await(Fs.replaceFile(link, bytes("new")));
                assertThat(await(before.readFile())).isEqualTo(bytes("old"));
            }
            assertThat(await(Fs.stat(file)).permissions()).isEqualTo(0751);
            assertThat(codeOf(Fs.replaceFile(dir, bytes("x")))).isEqualTo("EISDIR");
            assertThat(await(Fs.readdir(dir))).containsExactly("file", "link");
        });
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("new");
    }

    @Test
    void aCopyWhoseSourceCannotBeReadLeavesTheDestinationAlone() throws IOException {
        write("file", "keep");
        // It opens, and then fails to read at address 0.
        Path unreadable = Path.of("/proc/self/mem");
        EventLoop.run(() -> {
            assertThat(codeOf(Fs.copyFile(unreadable, file))).isEqualTo("EIO");
            assertThat(codeOf(Fs.cp(unreadable, file))).isEqualTo("EIO");
            assertThat(await(Fs.readdir(dir))).containsExactly("file");
        });
        assertThat(file).hasContent("keep");
    }

    @Test
    void otherFileSystemsWork() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(dir.resolve("a.zip"), Map.of("create", "true"))) {
            Path entry = zip.getPath("/entry");
            EventLoop.run(() -> {
                await(Fs.writeString(entry, "one\ntwo"));
                assertThat(await(Fs.stat(entry)).size()).isEqualTo(7);
                assertThat(await(Fs.readdir(zip.getPath("/")))).containsExactly("entry");
                assertThat(await(Fs.readString(entry))).isEqualTo("one\ntwo");
                assertThat(Fs.lines(entry).toList()).containsExactly("one", "two");
            });
        }
    }
}
