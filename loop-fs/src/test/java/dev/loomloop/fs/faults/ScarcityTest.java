package dev.loomloop.fs.faults;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.fs.support.Fixtures.FULL_DEVICE;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.codeOf;
import static dev.loomloop.fs.support.Fixtures.plant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Async;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.FileHandle;
import dev.loomloop.fs.FileSink;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.RmOption;
import dev.loomloop.fs.support.Child;
import dev.loomloop.fs.support.FileTest;
import dev.loomloop.fs.support.Fixtures;
import dev.loomloop.fs.support.German;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No space, no descriptors and no permission, in English and in German. */
class ScarcityTest extends FileTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachGivesItsCodeAndThePoolGoesOn(boolean german, @TempDir Path scratch) throws Exception {
        Child child = Child.of(Program.class, dir).descriptorLimit(128);
        if (german) {
            Map<String, String> locale = German.environment();
            Fixtures.exec(
                    "cp",
                    "-r",
                    locale.get("LOCPATH"),
                    scratch.resolve("locales").toString());
            child.environment(locale)
                    .environment(Map.of("LOCPATH", scratch.resolve("locales").toString()));
        }
        assertThat(child.unprivileged(scratch).run())
                .containsExactly(
                        "translated: " + german,
                        "full: [ENOSPC, ENOSPC, ENOSPC]",
                        "permission: [EACCES, EACCES, EACCES, EACCES, EACCES, EACCES, EACCES, EPERM]",
                        "descriptors: [EMFILE, EMFILE, EMFILE, EMFILE, EMFILE, EMFILE, EMFILE, ok]",
                        "afterwards: kept [file, locked, secret]");
    }

    @Test
    void aWriteThatRunsOutOfRoomHalfWayFailsAndNoReplacementIsHalfDone() throws Exception {
        write("file", "old");
        Files.write(dir.resolve("large"), new byte[2 * RunsOut.ROOM]);
        assertThat(Child.of(RunsOut.class, dir).fileSizeLimit(RunsOut.ROOM).run())
                .containsExactly("[EFBIG, EFBIG, EFBIG, EFBIG, EFBIG, EFBIG]", "old [copy, file, large, written]");
    }

    static final class RunsOut {
        static final int ROOM = 100 * 1024;

        public static void main(String[] args) {
            Path dir = Path.of(args[0]);
            Path file = dir.resolve("file");
            Path written = dir.resolve("written");
            byte[] tooMuch = new byte[ROOM + 1];
            EventLoop.run(() -> {
                System.out.println(List.of(
                        codeOf(Fs.writeFile(written, tooMuch)),
                        codeOf(() -> {
                            try (FileHandle handle = FileHandle.open(written, "w")) {
                                await(handle.write(tooMuch));
                            }
                        }),
                        codeOf(() -> {
                            try (FileSink sink = FileSink.open(written, "w")) {
                                sink.write(tooMuch);
                            }
                        }),
                        codeOf(Fs.copyFile(dir.resolve("large"), dir.resolve("copy"))),
                        codeOf(Fs.cp(dir.resolve("large"), file)),
                        codeOf(Fs.replaceFile(file, tooMuch))));
                System.out.println(await(Fs.readString(file)) + " " + await(Fs.readdir(dir)));
            });
        }
    }

    static final class Program {
        public static void main(String[] args) throws IOException {
            Path dir = Path.of(args[0]);
            Path file = Files.writeString(dir.resolve("file"), "kept");
            EventLoop.run(() -> {
                fullDisk(file);
                noPermission(dir, file);
                noDescriptors(dir, file);
                System.out.println("afterwards: " + await(Fs.readString(file)) + " " + await(Fs.readdir(dir)));
            });
        }

        private static void fullDisk(Path file) {
            String text = await(Fs.writeString(FULL_DEVICE, "x")
                    .then(_ -> "")
                    .recover(error -> error.getCause().getMessage()));
            System.out.println("translated: " + !text.equals("No space left on device"));
            System.out.println("full: "
                    + List.of(
                            codeOf(Fs.writeString(FULL_DEVICE, "x")),
                            codeOf(Fs.appendString(FULL_DEVICE, "x")),
                            codeOf(Fs.copyFile(file, FULL_DEVICE))));
        }

        private static void noPermission(Path dir, Path file) throws IOException {
            plant(dir, "secret", "locked/inner");
            Path secret = dir.resolve("secret");
            Path locked = dir.resolve("locked");
            await(Promise.all(Fs.chmod(secret, 0), Fs.chmod(locked, 0500)));
            System.out.println("permission: "
                    + List.of(
                            codeOf(Fs.readFile(secret)),
                            codeOf(Fs.access(secret, AccessMode.READ)),
                            codeOf(Fs.copyFile(secret, file)),
                            codeOf(Fs.cp(secret, file)),
                            codeOf(Fs.mkdirRecursive(locked.resolve("a/b"))),
                            codeOf(Fs.replaceFile(locked.resolve("inner"), bytes("x"))),
                            codeOf(Fs.rm(locked, RmOption.RECURSIVE)),
                            codeOf(Fs.chown(file, 0, 0))));
            await(Fs.chmod(locked, 0700));
        }

        private static void noDescriptors(Path dir, Path file) throws IOException {
            // Loading a class from a directory takes a descriptor too.
            attemptAll(dir, file);
            attemptAll(dir.resolve("missing"), dir.resolve("missing/file"));
            // A watch needs no descriptor while the service of an earlier one lasts.
            while (Fixtures.inotifyDescriptors() > 0) {
                Async.sleep(10);
            }
            List<FileChannel> hoard = new ArrayList<>();
            try {
                while (true) {
                    hoard.add(FileChannel.open(file));
                }
            } catch (IOException exhausted) {
                List<String> codes = attemptAll(dir, file);
                for (FileChannel channel : hoard) {
                    channel.close();
                }
                System.out.println("descriptors: " + codes);
            }
        }

        private static List<String> attemptAll(Path dir, Path file) {
            return List.of(
                    codeOf(Fs.readFile(file)),
                    codeOf(Fs.writeString(file, "kept")),
                    codeOf(Fs.replaceFile(file, bytes("kept"))),
                    codeOf(Fs.readdir(dir)),
                    codeOf(() -> Fs.lines(file).toList()),
                    codeOf(() -> FileHandle.open(file, "r").close()),
                    codeOf(() -> await(Fs.watch(dir)).close()),
                    codeOf(Fs.stat(file)));
        }
    }
}
