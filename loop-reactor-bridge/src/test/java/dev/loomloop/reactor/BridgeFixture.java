package dev.loomloop.reactor;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Block;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.Eventually;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Operators;
import reactor.test.subscriber.TestSubscriber;
import reactor.util.context.Context;

/** A started loop, and a record of all that was dropped or left uncaught. A test must take out what it expects. */
abstract class BridgeFixture {
    static final long FOR_EVER_MILLIS = 3_600_000;
    static final Duration HOUR = Duration.ofHours(1);

    final List<Throwable> dropped = new CopyOnWriteArrayList<>();
    final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    final List<Object> discarded = new CopyOnWriteArrayList<>();
    final List<Object> trace = new CopyOnWriteArrayList<>();
    final IOException failure = new IOException("failure");
    final VirtualClock clock = new VirtualClock();
    final EventLoop loop =
            EventLoop.builder().onUncaughtException(uncaught::add).start();

    @BeforeEach
    final void recordDroppedErrors() {
        Hooks.onErrorDropped(dropped::add);
    }

    @AfterEach
    final void nothingElseWasDropped() {
        loop.close();
        Hooks.resetOnErrorDropped();
        assertThat(dropped).as("dropped errors").isEmpty();
        assertThat(uncaught).as("uncaught errors and unhandled rejections").isEmpty();
    }

    /** Runs a program to its end on a loop of its own, with the virtual clock. */
    final void runVirtually(Block<Exception> main) throws Exception {
        EventLoop.builder().clock(clock).run(main);
    }

    final <T> T onLoop(Callable<T> body) {
        return loop.submit(body).join();
    }

    /** Returns when the loop has done what it was given so far. */
    final void settle() {
        onLoop(() -> await(immediate()));
    }

    final Context discarding() {
        return Operators.enableOnDiscard(null, discarded::add);
    }

    final void expectOnly(List<Throwable> reports, Throwable expected) {
        Eventually.holds("an error is reported", () -> !reports.isEmpty());
        assertThat(reports).containsExactly(expected);
        reports.clear();
    }

    static <T> TestSubscriber<T> subscribe(Publisher<T> publisher, long demand) {
        TestSubscriber<T> subscriber =
                TestSubscriber.builder().initialRequest(demand).build();
        publisher.subscribe(subscriber);
        return subscriber;
    }

    static Throwable errorOf(TestSubscriber<?> subscriber) {
        subscriber.block();
        assertThat(subscriber.getProtocolErrors()).isEmpty();
        return subscriber.expectTerminalError();
    }

    static Throwable errorOf(Publisher<?> publisher) {
        return errorOf(subscribe(publisher, Long.MAX_VALUE));
    }
}
