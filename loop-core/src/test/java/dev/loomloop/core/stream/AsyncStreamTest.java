package dev.loomloop.core.stream;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.core.stream.Rounds.onVirtualTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.EventLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class AsyncStreamTest {
    private final IOException error = new IOException("broken");

    /** Counts from 1, a second apart. */
    private static final class Counter extends AsyncStream<Integer> {
        int pulls;
        int releases;

        @Override
        protected boolean pull() {
            sleep(1000);
            return item(++pulls);
        }

        @Override
        protected void release() {
            sleep(1);
            releases++;
        }
    }

    @Test
    void operatorsPullNoMoreThanIsAskedFor() throws Exception {
        onVirtualTime(() -> {
            Counter source = new Counter();
            assertThat(source.filter(n -> n % 2 == 0)
                            .map(n -> "#" + n)
                            .take(3)
                            .batch(2)
                            .toList())
                    .containsExactly(List.of("#2", "#4"), List.of("#6"));
            assertThat(source.pulls).isEqualTo(6);
            assertThat(source.releases).isOne();

            Counter unread = new Counter();
            assertThat(unread.take(0).toList()).isEmpty();
            assertThat(List.of(unread.pulls, unread.releases)).containsExactly(0, 1);
        });
    }

    @Test
    void nullIsAnItem() {
        assertThat(EventLoop.run(
                        () -> AsyncStream.of("a", null).map(item -> item).toList()))
                .containsExactly("a", null);
    }

    @Test
    void flatMapReadsAndClosesEachInnerStream() throws Exception {
        onVirtualTime(() -> {
            assertThat(AsyncStream.of(2, 0, 1)
                            .flatMap(n -> Collections.nCopies(n, n))
                            .toList())
                    .containsExactly(2, 2, 1);
            Counter outer = new Counter();
            List<Counter> inners = new ArrayList<>();
            AsyncStream<Integer> flat = outer.flatMap(_ -> {
                inners.add(new Counter());
                return inners.getLast().take(2);
            });
            assertThat(flat.take(3).toList()).containsExactly(1, 2, 1);
            assertThat(inners.stream().map(inner -> inner.releases)).containsExactly(1, 1);
            assertThat(outer.releases).isOne();
        });
    }

    @Test
    void aBatchKeepsTheItemsBeforeAFailure() {
        List<List<Integer>> batches = new ArrayList<>();
        EventLoop.run(() -> {
            AsyncStream<Integer> failing = AsyncStream.of(1, 2, 3, 4).map(n -> {
                if (n == 4) {
                    throw error;
                }
                return n;
            });
            assertThatThrownBy(() -> failing.batch(2).forEach(batches::add)).isSameAs(error);
        });
        assertThat(batches).containsExactly(List.of(1, 2), List.of(3));
    }

    @Test
    void aBatchPassesOnItsSourcesOwnAbort() {
        AbortException aborted = new AbortException(error);
        EventLoop.run(() -> {
            Iterator<List<Integer>> batches = AsyncStream.<Integer>generate(out -> {
                        out.emit(1);
                        throw aborted;
                    })
                    .batch(2)
                    .iterator();
            assertThat(batches.next()).containsExactly(1);
            assertThatThrownBy(batches::next).isSameAs(aborted);
        });
    }

    @Test
    void aTimeoutThatCutABatchShortIsNotThrownLater() throws Exception {
        onVirtualTime(() -> {
            AsyncChannel<Integer> channel = new AsyncChannel<>(2);
            Iterator<List<Integer>> batches = channel.stream().batch(2).iterator();
            channel.send(1);
            assertThat(withTimeout(Duration.ofSeconds(1), () -> batches.next())).containsExactly(1);
            channel.send(2);
            channel.close();
            assertThat(batches.next()).containsExactly(2);
            assertThat(batches.hasNext()).isFalse();
        });
    }

    @Test
    void releasesOnAnErrorAnAbortAndTheReadersEnd() throws Exception {
        onVirtualTime(() -> {
            Counter failed = new Counter();
            AsyncStream<Object> failing = failed.map(_ -> {
                throw error;
            });
            assertThatThrownBy(failing::toList).isSameAs(error);

            Counter aborted = new Counter();
            assertThatThrownBy(() -> withTimeout(Duration.ofMillis(2500), aborted::toList))
                    .isInstanceOf(DeadlineException.class);

            Counter left = new Counter();
            assertThat(await(async(() -> left.map(n -> -n).iterator().next()))).isEqualTo(-1);

            assertThat(List.of(failed.releases, aborted.releases, left.releases))
                    .containsExactly(1, 1, 1);
        });
    }

    @Test
    void onCloseClosesItsResourceAfterTheSourceReadOrNot() throws Exception {
        onVirtualTime(() -> {
            List<Integer> releasesSeen = new ArrayList<>();
            Counter read = new Counter();
            assertThat(read.onClose(() -> releasesSeen.add(read.releases))
                            .take(2)
                            .toList())
                    .containsExactly(1, 2);
            Counter unread = new Counter();
            unread.onClose(() -> releasesSeen.add(unread.releases)).close();
            assertThat(releasesSeen).containsExactly(1, 1);
        });
    }

    @Test
    void misuseGetsAClearError() {
        EventLoop.run(() -> {
            AsyncStream<Integer> source = AsyncStream.of(1);
            assertThatThrownBy(() -> source.take(-1)).hasMessageContaining("negative");
            assertThatThrownBy(() -> source.batch(0)).hasMessageContaining("at least 1");
            AsyncStream<Promise<Integer>> promises = source.map(Promise::resolve);
            assertThatThrownBy(source::toList).hasMessageContaining("already been read");
            assertThatThrownBy(() -> blocking(promises::toList)).hasMessageContaining("no event loop");
            assertThatThrownBy(promises::toList).hasMessageContaining("await it");
        });
    }
}
