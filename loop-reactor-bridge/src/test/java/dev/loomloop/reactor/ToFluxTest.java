package dev.loomloop.reactor;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.reactor.ReactorBridge.toFlux;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.events.EventEmitter;
import dev.loomloop.api.events.EventKey;
import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.fs.Fs;
import dev.loomloop.workers.Worker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;

class ToFluxTest extends BridgeFixture {
    @Test
    void takesFromAChannelOnlyWhatIsRequested() {
        AsyncChannel<Integer> channel = onLoop(() -> {
            var filled = new AsyncChannel<Integer>(4);
            List.of(1, 2, 3, 4).forEach(filled::send);
            return filled;
        });
        var subscriber = subscribe(toFlux(loop, channel::stream), 2);
        settle();
        assertThat(subscriber.getReceivedOnNext()).containsExactly(1, 2);
        subscriber.cancel();
        settle();
        assertThat(onLoop(channel::drain)).containsExactly(3, 4);
    }

    @Test
    void listensToAnEmitterWhileSubscribed() {
        EventKey<String> data = EventKey.of("data");
        EventEmitter emitter = onLoop(EventEmitter::new);
        var subscriber = subscribe(toFlux(loop, () -> emitter.on(data)).take(2), 2);
        loop.execute(() -> List.of("a", "b", "c").forEach(item -> emitter.emit(data, item)));
        subscriber.block();
        assertThat(subscriber.getReceivedOnNext()).containsExactly("a", "b");
        settle();
        assertThat(onLoop(() -> emitter.listenerCount(data))).isZero();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFileCancelledAfterOneItemClosesItsDescriptor(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("long.txt"), "line\n".repeat(200_000))
                .toRealPath();
        var subscriber = subscribe(toFlux(loop, () -> Fs.lines(file)), 1);
        Eventually.holds("a line has come", () -> subscriber.getReceivedOnNext().equals(List.of("line")));
        assertThat(isOpen(file)).isTrue();
        subscriber.cancel();
        Eventually.holds("the file is closed", () -> !isOpen(file));
    }

    private static boolean isOpen(Path file) {
        return Arrays.stream(new File("/proc/self/fd").listFiles()).anyMatch(descriptor -> {
            try {
                return Files.readSymbolicLink(descriptor.toPath()).equals(file);
            } catch (IOException closedMeanwhile) {
                return false;
            }
        });
    }

    @Test
    void followsAWatch(@TempDir Path directory) throws IOException {
        var changes = toFlux(onLoop(() -> await(Fs.watch(directory)))).next().toFuture();
        Files.createFile(directory.resolve("new.txt"));
        assertThat(changes.join().toString()).contains("new.txt");
    }

    @Test
    void readsAWorkersPortToItsEnd() {
        Flux<Object> messages = toFlux(
                loop,
                () -> Worker.start(port -> List.of(1, 2, 3).forEach(port::postMessage))
                        .messages());
        assertThat(messages.collectList().block()).containsExactly(1, 2, 3);
    }

    @Test
    void anOpenStreamHasOneSubscriber() {
        Flux<Integer> once = toFlux(onLoop(() -> AsyncStream.of(1, 2)));
        assertThat(once.collectList().block()).containsExactly(1, 2);
        assertThat(errorOf(once)).hasMessageContaining("read once");
    }

    @Test
    void anOpenStreamIsReleasedIfCancelledBeforeItIsRead() {
        loop.execute(() -> toFlux(AsyncStream.fromListener(_ -> () -> trace.add("released")))
                .subscribe()
                .dispose());
        settle();
        assertThat(trace).containsExactly("released");
    }
}
