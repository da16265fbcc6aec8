package dev.loomloop.fs;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.fs.FileChange.Kind.CREATED;
import static dev.loomloop.fs.FileChange.Kind.DELETED;
import static dev.loomloop.fs.FileChange.Kind.MODIFIED;
import static dev.loomloop.fs.FileChange.Kind.OVERFLOW;
import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.plant;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.ThreadLeaks;
import dev.loomloop.fs.support.FileTest;
import dev.loomloop.fs.support.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class WatchTest extends FileTest {
    /** Returns the changes that came before it. */
    private static List<FileChange> readUntil(Iterator<FileChange> changes, FileChange.Kind kind, Path path) {
        List<FileChange> before = new ArrayList<>();
        for (FileChange change = changes.next(); !change.equals(new FileChange(kind, path)); change = changes.next()) {
            before.add(change);
        }
        return before;
    }

    @Test
    void aDirectoryReportsEachKindAndEndsWhenItIsRemoved() throws IOException {
        Path watched = Files.createDirectory(file);
        Path entry = watched.resolve("entry");
        EventLoop.run(() -> {
            Iterator<FileChange> changes = await(Fs.watch(watched)).iterator();
            Files.createFile(entry);
            Files.writeString(entry, "x", APPEND);
            Files.delete(entry);
            Files.delete(watched);
            List<FileChange> seen = new ArrayList<>();
            changes.forEachRemaining(seen::add);
            assertThat(seen)
                    .containsExactly(
                            new FileChange(CREATED, entry),
                            new FileChange(MODIFIED, entry),
                            new FileChange(DELETED, entry),
                            new FileChange(DELETED, watched));
        });
    }

    @Test
    void aFileIsStillWatchedAfterItIsReplacedAndItsNeighboursAreNot() throws IOException {
        write("file", "1");
        EventLoop.run(() -> {
            Iterator<FileChange> changes = await(Fs.watch(file)).iterator();
            write("neighbour", "x");
            await(Fs.replaceFile(file, bytes("2")));
            assertThat(readUntil(changes, CREATED, file)).isEmpty();
            await(Fs.appendString(file, "3"));
            assertThat(readUntil(changes, MODIFIED, file)).isEmpty();
        });
    }

    @Test
    void aRecursiveWatchFollowsNewAndMovedDirectories() throws IOException {
        plant(dir, "root/old/deep/");
        Path root = dir.resolve("root");
        EventLoop.run(() -> {
            Iterator<FileChange> changes = await(Fs.watchRecursive(root)).iterator();
            plant(root, "old/deep/a");
            readUntil(changes, CREATED, root.resolve("old/deep/a"));
            plant(root, "new/x/y/b");
            readUntil(changes, CREATED, root.resolve("new/x/y/b"));

            Files.move(root.resolve("old"), root.resolve("new/moved"));
            readUntil(changes, CREATED, root.resolve("new/moved/deep/a"));
            Files.delete(root.resolve("new/moved/deep/a"));
            readUntil(changes, DELETED, root.resolve("new/moved/deep/a"));

            Files.move(root.resolve("new"), dir.resolve("away"));
            readUntil(changes, DELETED, root.resolve("new"));
            plant(dir, "away/x/unseen", "root/last");
            assertThat(readUntil(changes, CREATED, root.resolve("last")))
                    .noneMatch(change -> change.path().endsWith("unseen"));
        });
    }

    @Test
    void aReaderThatFallsBehindIsToldOfTheOverflowAndGoesOn() throws IOException {
        EventLoop.run(() -> {
            Iterator<FileChange> changes = await(Fs.watch(dir)).iterator();
            Iterator<FileChange> prompt = await(Fs.watch(dir)).iterator();
            for (int round = 0; round < 100; round++) {
                for (int i = 0; i < 50; i++) {
                    Path next = dir.resolve(round + "-" + i);
                    Files.createSymbolicLink(next, dir);
                    Files.move(next, file);
                    Files.delete(file);
                }
                readUntil(prompt, DELETED, dir.resolve(round + "-49"));
            }
            assertThat(readUntil(changes, OVERFLOW, dir)).hasSize(16_384);
            plant(dir, "after");
            readUntil(changes, CREATED, dir.resolve("after"));
        });
    }

    @Test
    void hundredsOfWatchesShareOneServiceAndLeaveNoThread() throws IOException {
        try (var _ = ThreadLeaks.watch()) {
            EventLoop.run(() -> {
                List<AsyncStream<FileChange>> watches = new ArrayList<>();
                for (int i = 0; i < 300; i++) {
                    watches.add(await(Fs.watch(dir)));
                }
                watches.removeFirst().close();
                Files.createFile(file);
                for (AsyncStream<FileChange> watch : watches.subList(1, watches.size())) {
                    assertThat(watch.iterator().next()).isEqualTo(new FileChange(CREATED, file));
                }
            });
        }
    }

    @Test
    void aWatchThatFollowsAnotherAtOnceOrLaterSeesItsChanges() throws IOException {
        EventLoop.run(() -> {
            for (int i = 0; i < 100; i++) {
                if (i == 50) {
                    Eventually.holds("the service has ended", () -> Fixtures.inotifyDescriptors() == 0);
                }
                try (var changes = await(Fs.watch(dir))) {
                    Path made = Files.createFile(dir.resolve("f" + i));
                    assertThat(changes.iterator().next()).isEqualTo(new FileChange(CREATED, made));
                }
            }
        });
    }

    @Test
    void aSignalEndsTheWait() {
        EventLoop.run(() -> {
            AbortController controller = new AbortController();
            AsyncStream<FileChange> changes = await(Fs.watch(dir, controller.signal()));
            setTimeout(controller::abort, 1);
            assertThatThrownBy(changes::toList).isInstanceOf(AbortException.class);
        });
    }
}
