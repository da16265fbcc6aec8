package dev.loomloop.core.task;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.task.Concurrently;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConcurrentlyTest {
    private final Trace trace = new Trace();
    private final IOException failure = new IOException("item");

    @Test
    void mapKeepsTheOrderAndTheLimit() {
        assertThat(trace.of(() -> trace.stamp(Concurrently.map(List.of(30, 10, 5, 20), 2, this::work))))
                .containsExactly("start 30@0", "start 10@0", "start 5@10", "start 20@15", "[30, 10, 5, 20]@35");
    }

    @Test
    void mapUnorderedGivesResultsAsTheyAreReady() {
        assertThat(trace.of(() -> trace.stamp(Concurrently.mapUnordered(List.of(30, 10, 5, 20), 2, this::work))))
                .endsWith("[10, 5, 30, 20]@35");
    }

    @Test
    void aFailureAbortsTheRunningItemsAndStartsNoMore() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> Concurrently.map(List.of(30, -10, 5), 2, this::work))))
                .containsExactly("start 30@0", "start -10@0", "IOException@10");
    }

    @Test
    void roomThatWasGrantedJustBeforeAFailureIsNotUsed() {
        assertThat(trace.of(() -> {
                    Promise<Void> together = delay(5);
                    trace.stampOutcome(() -> Concurrently.forEach(List.of(1, 2, 3), 2, item -> {
                        trace.log(item);
                        await(together);
                        if (item == 2) {
                            throw failure;
                        }
                    }));
                }))
                .containsExactly("1", "2", "IOException@5");
    }

    @Test
    void emptyInputNullsAndAChangingCollectionAreFine() {
        trace.of(() -> {
            assertThat(Concurrently.map(List.<Integer>of(), 1, this::work)).isEmpty();
            List<Integer> items = new ArrayList<>(List.of(1, 2));
            assertThat(Concurrently.<Integer, Object>map(items, Integer.MAX_VALUE, _ -> {
                        items.clear();
                        return null;
                    }))
                    .containsExactly(null, null);
        });
    }

    @Test
    void misuseIsRefused() {
        trace.of(() -> {
            assertThatThrownBy(() -> Concurrently.map(List.of(1), 0, this::work))
                    .hasMessage("The limit must be at least 1: 0");
            assertThatThrownBy(() -> Concurrently.map(List.of(1), 1, item -> delay(item)))
                    .hasMessageContaining("await it");
        });
    }

    @Test
    void forEachTakesNothingFromAStreamWithoutRoomAndClosesIt() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> Concurrently.forEach(source(-10, 5), 1, this::work))))
                .containsExactly("start -10@0", "released after 1@10", "IOException@10");
    }

    @Test
    void aMappedStreamCountsUnreadResultsAgainstTheLimit() {
        assertThat(trace.of(() -> read(Concurrently.map(source(30, 10, 5), 2, this::work))))
                .containsExactly(
                        "start 30@0", "start 10@0", "30@30", "10@30", "start 5@30", "released after 3@30", "5@35");
    }

    @Test
    void anUnorderedStreamIsNotHeldUpByASlowItem() {
        assertThat(trace.of(() -> read(Concurrently.mapUnordered(source(30, 10, 5), 2, this::work))))
                .containsSubsequence("10@10", "start 5@10", "5@15", "30@30");
    }

    @Test
    void readyResultsComeBeforeAFailure() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> read(Concurrently.map(source(5, -10, 30), 3, this::work)))))
                .containsSubsequence("5@5", "IOException@10");
    }

    @Test
    void anItemThatFinishesThoughAbortedKeepsItsResult() {
        assertThat(trace.of(() -> trace.stampOutcome(() ->
                        read(Concurrently.map(source(10, -5), 2, item -> shield(() -> work(item)))))))
                .containsSubsequence("10@10", "IOException@10");
    }

    @Test
    void closingAbortsTheWorkAndReleasesTheSource() {
        assertThat(trace.of(() -> {
                    read(Concurrently.map(source(5, 100, 100, 100), 2, this::work)
                            .take(1));
                    Concurrently.map(source(1), 2, this::work).close();
                    trace.stampOutcome(() ->
                            withTimeout(ofMillis(5), () -> read(Concurrently.map(source(100, 100), 1, this::work))));
                }))
                .filteredOn(line -> !line.startsWith("start"))
                .containsExactlyInAnyOrder(
                        "5@5",
                        "released after 2@5",
                        "released after 0@5",
                        "released after 1@10",
                        "DeadlineException@10");
    }

    @Test
    void aFailureThatTheReaderNeverReachedComesFromClose() {
        trace.of(() -> {
            AsyncStream<Integer> results = Concurrently.map(source(5, -10), 2, this::work);
            results.iterator().next();
            sleep(20);
            assertThatThrownBy(results::close).isSameAs(failure);
        });
    }

    @Test
    void aCallbackThatClosesTheStreamEndsTheRead() {
        assertThat(trace.of(() -> {
                    AsyncStream<Integer> results = Concurrently.map(source(100, 100), 1, this::work);
                    setTimeout(results::close, 5);
                    trace.stampOutcome(() -> read(results));
                }))
                .containsExactlyInAnyOrder("start 100@0", "returned@5", "released after 1@5");
    }

    /** Takes that many milliseconds, and then fails if the number is negative. */
    private int work(int item) throws IOException {
        trace.stamp("start " + item);
        sleep(Math.abs(item));
        if (item < 0) {
            throw failure;
        }
        return item;
    }

    private void read(AsyncStream<Integer> results) {
        results.forEach(trace::stamp);
    }

    private AsyncStream<Integer> source(int... items) {
        return new AsyncStream<>() {
            private int taken;

            @Override
            protected boolean pull() {
                return taken < items.length && item(items[taken++]);
            }

            @Override
            protected void release() {
                trace.stamp("released after " + taken);
            }
        };
    }
}
