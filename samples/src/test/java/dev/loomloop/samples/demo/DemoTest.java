package dev.loomloop.samples.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.samples.Launcher;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void showsTheOrderAndHashesAFolder(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("a.txt"), "alpha");
        Files.writeString(Files.createDirectory(folder.resolve("sub")).resolve("b.txt"), "beta");
        Files.writeString(Files.createDirectory(folder.resolve(".git")).resolve("ignored"), "x");
        Files.createSymbolicLink(folder.resolve("cycle"), folder);
        String listing = "{a.txt=" + sha256("alpha") + ", " + Path.of("sub", "b.txt") + "=" + sha256("beta") + "}";

        String output =
                ChildJvm.of(Launcher.class).run("demo", folder.toString()).successfulOutput();

        assertThat(output)
                .containsIgnoringWhitespaces("""
                        main script start
                        main script end
                        main nextTick
                        main promise1
                        main promise2
                        timers setTimeout""")
                .containsIgnoringWhitespaces("""
                        poll file read
                        poll tick
                        check immediate
                        timers timeout""")
                .containsPattern("no await delays a 300 ms timer\\s+main +work done\\s+timers +timer fired")
                .containsPattern("itself delays a 300 ms timer\\s+main +work done\\s+timers +timer fired")
                .contains("waitForEver", "2 files, 9 bytes", sha256(listing));
    }

    @Test
    void hashesAFileThatIsLargerThanTheHeap(@TempDir Path folder) throws Exception {
        try (var file = new RandomAccessFile(folder.resolve("film").toFile(), "rw")) {
            file.setLength(48_000_000);
        }

        String output = ChildJvm.of(Launcher.class)
                .heapMegabytes(32)
                .flags("-Duser.language=en")
                .run("demo", folder.toString())
                .successfulOutput();

        assertThat(output).contains("1 files, 48,000,000 bytes").doesNotContain("skipped");
    }

    @Test
    void refusesAMissingFolder(@TempDir Path folder) throws Exception {
        var result = ChildJvm.of(Launcher.class)
                .run("demo", folder.resolve("missing").toString());

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.output()).contains("one folder", "missing");
    }

    private static String sha256(String text) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    }
}
