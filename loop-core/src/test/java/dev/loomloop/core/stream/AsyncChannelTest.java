package dev.loomloop.core.stream;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.core.stream.Rounds.onVirtualTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.ChannelClosedException;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.StalledLoopException;
import dev.loomloop.core.support.Eventually;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AsyncChannelTest {
    @Test
    void manyReadersShareTheItemsOfManySenders() throws Exception {
        onVirtualTime(() -> {
            AsyncChannel<Integer> channel = new AsyncChannel<>(2);
            List<Promise<List<Integer>>> readers = Stream.generate(() -> async(channel.stream()::toList))
                    .limit(3)
                    .toList();
            await(Promise.all(IntStream.range(0, 4)
                    .mapToObj(sender -> async(() ->
                            IntStream.range(100 * sender, 100 * sender + 100).forEach(channel::send)))
                    .toList()));
            channel.close();
            List<List<Integer>> shares = await(Promise.all(readers));
            assertThat(shares).noneMatch(List::isEmpty);
            assertThat(shares.stream().flatMap(List::stream).sorted().toList())
                    .isEqualTo(IntStream.range(0, 400).boxed().toList());
        });
    }

    @Test
    void aFailureFollowsTheBufferedItems() {
        IOException error = new IOException("broken");
        EventLoop.run(() -> {
            AsyncChannel<String> channel = new AsyncChannel<>(2);
            channel.send(null);
            channel.send("b");
            assertThat(channel.fail(error)).isTrue();
            assertThat(channel.fail(new IOException("second"))).isFalse();
            assertThatThrownBy(() -> channel.send("c"))
                    .isInstanceOf(ChannelClosedException.class)
                    .hasCause(error);
            List<String> items = new ArrayList<>();
            assertThatThrownBy(() -> channel.forEach(items::add)).isSameAs(error);
            assertThatThrownBy(channel::receive).isSameAs(error);
            assertThat(items).containsExactly(null, "b");
        });
    }

    @Test
    void closingOneStreamEndsItsWaitAndLeavesTheChannelOpen() {
        EventLoop.run(() -> {
            AsyncChannel<String> channel = new AsyncChannel<>(1);
            AsyncStream<String> leaving = channel.stream();
            Promise<List<String>> reader = async(leaving::toList);
            leaving.close();
            channel.send("kept");
            assertThat(await(reader)).isEmpty();
            assertThat(channel.receive()).isEqualTo("kept");
        });
    }

    @Test
    void closingAStreamThatReadsAChannelAsAnIterableTakesNoMoreItems() {
        EventLoop.run(() -> {
            AsyncChannel<String> channel = new AsyncChannel<>(1);
            for (AsyncStream<String> leaving :
                    List.of(AsyncStream.from(channel), AsyncStream.of(1).<String>flatMap(_ -> channel))) {
                Promise<List<String>> reader = async(leaving::toList);
                leaving.close();
                channel.send("kept");
                assertThat(await(reader)).isEmpty();
                assertThat(channel.receive()).isEqualTo("kept");
            }
        });
    }

    @Test
    void anAbortedSendersItemIsNotKept() throws Exception {
        onVirtualTime(() -> {
            AsyncChannel<Object> channel = new AsyncChannel<>(0);
            List<WeakReference<Object>> sent = new ArrayList<>();
            assertThatThrownBy(() -> withTimeout(Duration.ofSeconds(1), () -> {
                        Object item = new Object();
                        sent.add(new WeakReference<>(item));
                        channel.send(item);
                    }))
                    .isInstanceOf(DeadlineException.class);
            blocking(() -> Eventually.collected("the item", sent.getFirst()));
            assertThat(channel.drain()).isEmpty();
        });
    }

    @Test
    void aLongLivedBodyKeepsNoReceiverThatItLeft() {
        EventLoop.run(() -> {
            AsyncChannel<String> channel = new AsyncChannel<>(1);
            channel.send("only");
            AsyncStream<String> receiver = channel.stream();
            assertThat(receiver.iterator().next()).isEqualTo("only");
            WeakReference<Object> left = new WeakReference<>(receiver);
            receiver = null;
            blocking(() -> Eventually.collected("the receiver", left));
        });
    }

    @Test
    void misuseGetsAClearError() {
        assertThatThrownBy(() -> EventLoop.run(() -> new AsyncChannel<>(0).receive()))
                .isInstanceOf(StalledLoopException.class)
                .hasMessageContaining("an item from a channel");
        EventLoop.run(() -> {
            assertThatThrownBy(() -> new AsyncChannel<>(-1)).hasMessageContaining("negative");
            AsyncChannel<String> channel = new AsyncChannel<>(1);
            assertThatThrownBy(() -> blocking(() -> channel.trySend("x"))).hasMessageContaining("belongs to");
            assertThatThrownBy(() -> await(Promise.resolve("x").thenAccept(channel::send)))
                    .hasMessageContaining("plain callback");
            assertThat(channel.size()).isZero();
        });
    }
}
