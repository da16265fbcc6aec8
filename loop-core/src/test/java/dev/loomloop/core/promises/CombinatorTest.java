package dev.loomloop.core.promises;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AggregateException;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Settled;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CombinatorTest {
    private final Trace trace = new Trace();

    private static Promise<String> after(long millis) {
        return delay(millis).then(_ -> "v" + millis);
    }

    private static Promise<String> failingAfter(long millis) {
        return delay(millis).thenCompose(_ -> Promise.reject(new IOException("e" + millis)));
    }

    @Test
    void allKeepsTheOrderOfItsInputs() {
        assertThat(trace.of(() -> {
                    Promise<String> twice = after(9);
                    trace.stamp(await(Promise.all(List.of(twice, after(1), twice))));
                }))
                .containsExactly("[v9, v1, v9]@9");
    }

    @Test
    void allTakesTwoOrThreeTypes() {
        EventLoop.run(() -> {
            assertThat(await(Promise.all(after(1), Promise.resolve(2)))).isEqualTo(new Promise.Two<>("v1", 2));
            assertThat(await(Promise.all(after(1), Promise.resolve(2), delay(1))))
                    .isEqualTo(new Promise.Three<>("v1", 2, null));
        });
    }

    @Test
    void allFailsWithTheFirstFailureAndSilencesLaterOnes() {
        assertThat(trace.of(() -> {
                    var all = Promise.all(List.of(failingAfter(9), after(5), failingAfter(2)));
                    trace.stamp(catchThrowable(() -> await(all)).getMessage());
                }))
                .containsExactly("e2@2");
    }

    @Test
    void allSettledGivesEveryOutcome() {
        var failure = new IOException();
        EventLoop.run(() -> {
            assertThat(await(Promise.allSettled(List.of(after(2), Promise.<String>reject(failure)))))
                    .containsExactly(new Settled.Fulfilled<>("v2"), new Settled.Rejected<>(failure));
        });
    }

    @Test
    void raceTakesTheFirstOutcomeAndAnyTheFirstValue() {
        assertThat(trace.of(() -> {
                    var inputs = List.of(failingAfter(9), after(5), failingAfter(2));
                    Promise.race(inputs).recover(Throwable::getMessage).thenAccept(trace::stamp);
                    Promise.any(inputs).thenAccept(trace::stamp);
                }))
                .containsExactly("e2@2", "v5@5");
    }

    @Test
    void anyListsItsFailuresInTheOrderOfItsInputs() {
        assertThatThrownBy(() -> trace.of(() -> await(Promise.any(List.of(failingAfter(9), failingAfter(2))))))
                .isInstanceOfSatisfying(
                        AggregateException.class,
                        any -> assertThat(any.errors())
                                .extracting(Throwable::getMessage)
                                .containsExactly("e9", "e2"));
    }

    @Test
    void changingTheCollectionAfterwardsChangesNothing() {
        assertThat(trace.of(() -> {
                    var inputs = new ArrayList<>(List.of(after(1), after(2)));
                    var all = Promise.all(inputs);
                    inputs.clear();
                    trace.log(await(all));
                }))
                .containsExactly("[v1, v2]");
    }

    @Test
    void aLoserStillServesItsOtherReactionsInOrder() {
        assertThat(trace.of(() -> {
                    Promise<String> loser = after(50);
                    for (int i = 0; i < 4; i++) {
                        loser.andFinally(trace.stamps("reaction " + i));
                        await(Promise.race(List.of(loser, after(1), loser, loser)));
                    }
                }))
                .containsExactly("reaction 0@50", "reaction 1@50", "reaction 2@50", "reaction 3@50");
    }
}
