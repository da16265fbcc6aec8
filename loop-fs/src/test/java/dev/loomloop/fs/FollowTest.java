package dev.loomloop.fs;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.fs.support.Fixtures.codeOf;
import static dev.loomloop.fs.support.Fixtures.descriptorsOn;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.fs.support.FileTest;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a virtual clock, which moves only when the follower has caught up. */
class FollowTest extends FileTest {
    private final List<String> seen = new ArrayList<>();

    private void following(FollowOptions options, Action script) throws Exception {
        EventLoop.builder().clock(new VirtualClock()).run(() -> {
            AbortController done = new AbortController();
            Promise<?> follower =
                    async(() -> Fs.follow(file, options, done.signal()).forEach(seen::add));
            sleep(1050);
            script.run();
            done.abort();
            assertThatThrownBy(() -> await(follower)).isInstanceOf(AbortException.class);
        });
    }

    private void expect(String... lines) {
        sleep(1000);
        assertThat(seen).containsExactly(lines);
        seen.clear();
    }

    @Test
    void aPartialLineWaitsForItsEnd() throws Exception {
        write("file", "one\ntw");
        following(FollowOptions.defaults(), () -> {
            expect("one");
            Files.write(file, new byte[] {'o', (byte) 0xC3}, APPEND);
            expect();
            Files.write(file, new byte[] {(byte) 0xA9, '\r'}, APPEND);
            expect("twoé");
            Files.writeString(file, "\nthree\n", APPEND);
            expect("three");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16BE"})
    void fromTheEndItSkipsOnlyCompleteLines(String charsetName) throws Exception {
        Charset charset = Charset.forName(charsetName);
        Files.writeString(file, "old\n".repeat(50_000) + "being wri", charset);
        following(new FollowOptions(true, Duration.ofMillis(100), charset), () -> {
            expect();
            Files.writeString(file, "tten\n", charset, APPEND);
            expect("being written");
        });
    }

    @Test
    void itStartsAndLooksAgainWhereAndWhenItsOptionsSay() throws Exception {
        write("file", "old\n");
        following(FollowOptions.defaults().startingAtEnd().every(Duration.ofMillis(2500)), () -> {
            Files.writeString(file, "new\n", APPEND);
            expect();
            expect("new");
        });
    }

    @Test
    void truncationIsSeenEvenIfTheLogHasGrownBack() throws Exception {
        write("file", "first\ncut off");
        following(FollowOptions.defaults(), () -> {
            expect("first");
            write("file", "a\n");
            expect("cut off", "a");
            write("file", "longer than before\n");
            expect("longer than before");
        });
    }

    @Test
    void rotationLosesNothingThatIsStillWrittenToTheOldFile() throws Exception {
        write("file", "1\n");
        following(FollowOptions.defaults(), () -> {
            Path old = Files.move(file, dir.resolve("old"));
            Files.writeString(old, "2\n", APPEND);
            expect("1", "2");
            Files.createFile(file);
            expect();
            Files.writeString(old, "3\n4", APPEND);
            write("file", "5\n");
            expect("3", "4", "5");
            assertThat(descriptorsOn(dir)).isEqualTo(1);
        });
    }

    @Test
    void aMissingLogIsAnError() {
        EventLoop.run(() -> {
            assertThat(codeOf(() -> Fs.follow(file).toList())).isEqualTo("ENOENT");
        });
    }
}
