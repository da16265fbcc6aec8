package dev.loomloop.fs;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.fs.support.Fixtures.codeOf;
import static dev.loomloop.fs.support.Fixtures.fifo;
import static dev.loomloop.fs.support.Fixtures.plant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.support.FileTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeTest extends FileTest {
    private List<String> relative(List<Path> paths) {
        return paths.stream().map(path -> dir.relativize(path).toString()).toList();
    }

    @Test
    void listingsAreSortedAndFollowNoLink() throws IOException {
        plant(dir, "z", "a/2", "a/1/", "B", "skip/inner");
        Files.createSymbolicLink(dir.resolve("loop"), dir);
        EventLoop.run(() -> {
            assertThat(await(Fs.readdir(dir))).containsExactly("B", "a", "loop", "skip", "z");
            assertThat(await(Fs.readdirRecursive(dir)))
                    .containsExactly("B", "a", "a/1", "a/2", "loop", "skip", "skip/inner", "z");
            assertThat(relative(Fs.walk(dir, entry -> !entry.name().equals("skip"))
                            .map(Dirent::path)
                            .toList()))
                    .containsExactly("B", "a", "a/1", "a/2", "loop", "skip", "z");
        });
    }

    @Test
    void largeDirectoriesAreStreamedWhole() throws IOException {
        String[] names =
                IntStream.range(0, 1024).mapToObj(i -> "f" + i).sorted().toArray(String[]::new);
        plant(dir, names);
        EventLoop.run(() -> {
            assertThat(Fs.opendir(dir).map(Dirent::name).toList().stream().sorted())
                    .containsExactly(names);
            assertThat(Fs.walk(dir).map(Dirent::name).toList()).containsExactly(names);
            assertThat(Fs.opendir(dir).take(1).toList()).hasSize(1);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.txt            | a.txt
            **/*.txt         | a.txt src/b.txt src/deep/c.txt
            src/**           | src/b.txt src/deep src/deep/c.txt src/x.java
            ./src/?.*        | src/b.txt src/x.java
            {*,src/*}.{java,txt} | a.txt src/b.txt src/x.java
            .*/*             | .git/d.txt
            */               | link src
            link/[a-c].txt   | link/b.txt
            src/[^b].*       | src/x.java
            **/deep/**/*.txt | src/deep/c.txt
            **/**/c.txt      | src/deep/c.txt
            src/**/          | src src/deep
            src/*.*t*t       | src/b.txt
            \\a.tx?          | a.txt
            missing/*        | ''
            a.txt/*          | ''
            """)
    void globMatchesAsAShellDoes(String pattern, String expected) throws IOException {
        plant(dir, "a.txt", ".hidden.txt", ".git/d.txt", "src/b.txt", "src/x.java", "src/deep/c.txt");
        Files.createSymbolicLink(dir.resolve("link"), Path.of("src"));
        List<Path> found = EventLoop.run(() -> await(Fs.glob(dir, pattern)));
        assertThat(String.join(" ", relative(found))).isEqualTo(expected);
    }

    @Test
    void aGlobOfManyStarsDoesNotTryEveryWayToMatch() throws IOException {
        plant(dir, "a".repeat(200), "a".repeat(200) + "b");
        List<Path> found = EventLoop.run(() -> await(Fs.glob(dir, "*a".repeat(40) + "b")));
        assertThat(relative(found)).containsExactly("a".repeat(200) + "b");
    }

    @Test
    void aMalformedGlobIsRefusedAtTheCall() {
        EventLoop.run(() -> {
            assertThatThrownBy(() -> Fs.glob(dir, "[a")).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> Fs.glob(dir, "{,}".repeat(40))).hasMessageContaining("alternatives");
        });
    }

    @Test
    void rmAndCpStayInsideTheTree() throws IOException {
        plant(dir, "outside/precious", "tree/sub/", "dest/");
        Path precious = write("outside/precious", "precious");
        Files.createSymbolicLink(dir.resolve("tree/sub/out"), Path.of("../../outside"));
        write("tree/name", "new");
        Files.createSymbolicLink(dir.resolve("dest/name"), precious);
        EventLoop.run(() -> {
            await(Fs.cp(dir.resolve("tree"), dir.resolve("dest"), CpOption.RECURSIVE));
            assertThat(await(Fs.readlink(dir.resolve("dest/sub/out"))).equals(dir.resolve("outside")))
                    .isTrue();
            assertThat(await(Fs.lstat(dir.resolve("dest/name"))).isFile()).isTrue();
            await(Fs.cp(dir.resolve("tree"), dir.resolve("asked"), CpOption.RECURSIVE, CpOption.DEREFERENCE));
            assertThat(await(Fs.readdirRecursive(dir.resolve("asked")))).contains("sub/out/precious");
            for (String name : List.of("tree", "dest", "asked")) {
                await(Fs.rm(dir.resolve(name), RmOption.RECURSIVE));
            }
            assertThat(await(Fs.readdirRecursive(dir))).containsExactly("outside", "outside/precious");
        });
        assertThat(precious).hasContent("precious");
    }

    @Test
    void cpKeepsTimesAndLinkTextWhenAskedAndStopsAtACycle() throws Exception {
        plant(dir, "tree/f");
        Files.createSymbolicLink(dir.resolve("tree/self"), Path.of("."));
        Path tree = dir.resolve("tree");
        EventLoop.run(() -> {
            await(Fs.utimes(tree.resolve("f"), Instant.EPOCH, Instant.EPOCH));
            await(Fs.utimes(tree, Instant.EPOCH, Instant.EPOCH));
            await(Fs.cp(tree, file, CpOption.RECURSIVE, CpOption.PRESERVE_TIMESTAMPS, CpOption.VERBATIM_SYMLINKS));
            assertThat(await(Fs.stat(file)).mtime()).isEqualTo(Instant.EPOCH);
            assertThat(await(Fs.stat(file.resolve("f"))).mtime()).isEqualTo(Instant.EPOCH);
            assertThat(await(Fs.readlink(file.resolve("self"))).toString()).isEqualTo(".");
            assertThat(codeOf(Fs.cp(tree, dir.resolve("endless"), CpOption.RECURSIVE, CpOption.DEREFERENCE)))
                    .isEqualTo("ELOOP");
            assertThat(codeOf(Fs.cp(fifo(dir.resolve("pipe")), dir.resolve("copy"))))
                    .isEqualTo("ERR_FS_CP_FIFO_PIPE");
        });
    }

    @Test
    void rmOfAPathThatEndsInDotsIsRefusedAndRemovesNothing() throws IOException {
        plant(dir, "tree/a/", "tree/b/", "tree/f");
        EventLoop.run(() -> {
            assertThat(codeOf(Fs.rm(dir.resolve("tree/."), RmOption.RECURSIVE))).isEqualTo("EINVAL");
            assertThat(codeOf(Fs.rm(dir.resolve("tree/a/.."), RmOption.RECURSIVE)))
                    .isEqualTo("EINVAL");
            assertThat(await(Fs.readdir(dir.resolve("tree")))).containsExactly("a", "b", "f");
        });
    }

    @Test
    void theDeepestTreeThatPathsAllowIsMadeCopiedAndRemoved() {
        EventLoop.run(() -> {
            Path first = await(Fs.mkdirRecursive(file.resolve("d/".repeat(400))));
            assertThat(first).isEqualTo(file);
            await(Fs.cp(file, dir.resolve("copy"), CpOption.RECURSIVE));
            assertThat(await(Fs.readdirRecursive(dir))).hasSize(802);
            await(Promise.all(Fs.rm(file, RmOption.RECURSIVE), Fs.rm(dir.resolve("copy"), RmOption.RECURSIVE)));
        });
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void newDirectoriesHaveTheirModes() {
        EventLoop.run(() -> {
            Path made = await(Fs.mkdtemp(dir.resolve("job-")));
            assertThat(dir.relativize(made).toString()).matches("job-[a-zA-Z0-9]{6}");
            assertThat(await(Fs.stat(made)).permissions()).isEqualTo(0700);
            Fs.mkdir(file, 0500);
            assertThat(await(Fs.stat(file)).permissions()).isEqualTo(0500);
        });
    }
}
