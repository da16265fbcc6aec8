package dev.loomloop.core.bodies;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setInterval;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.core.support.Elsewhere.onAnotherThread;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Each mistake gets an immediate error that says what to write instead. */
class MisuseTest {
    private static final Action NOTHING = () -> {};

    @Test
    void schedulingOffAnyLoop() {
        List<Action> calls = List.of(
                Loop::current,
                Phases::current,
                Promise::withResolvers,
                () -> Promise.resolve(1),
                () -> nextTick(NOTHING),
                () -> queueMicrotask(NOTHING),
                () -> setImmediate(NOTHING),
                () -> setTimeout(NOTHING, 1),
                () -> async(NOTHING),
                () -> offload(NOTHING),
                () -> sleep(1),
                () -> await(new CompletableFuture<>()));

        assertThat(calls)
                .allSatisfy(call ->
                        assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining("EventLoop.run"));
    }

    @Test
    void usingAPromiseOrAHandleFromAnotherThread() throws Exception {
        EventLoop.run(() -> {
            Promise<Integer> promise = Promise.resolve(1);
            TimerHandle timer = setTimeout(NOTHING, 1);
            Handle immediate = setImmediate(NOTHING);
            Handle check = Phases.check(NOTHING).unref();
            for (Action call : List.<Action>of(
                    () -> promise.then(x -> x),
                    () -> promise.timeout(1),
                    () -> await(promise),
                    timer::cancel,
                    timer::refresh,
                    timer::unref,
                    immediate::cancel,
                    immediate::ref,
                    check::cancel)) {
                assertThat(onAnotherThread(call))
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("loop.submit");
            }
        });
    }

    @Test
    void usingAnotherLoopsPromise() throws Exception {
        var foreign = new AtomicReference<Promise<Integer>>();
        try (var other = EventLoop.start()) {
            other.submit(() -> foreign.set(Promise.resolve(1))).get();
            EventLoop.run(() -> {
                assertThatIllegalStateException()
                        .isThrownBy(() -> await(foreign.get()))
                        .withMessageContaining("toCompletableFuture");
                assertThatIllegalStateException().isThrownBy(() -> Promise.all(List.of(foreign.get())));
                assertThatIllegalStateException().isThrownBy(() -> foreign.get().then(x -> x));
                assertThatIllegalStateException()
                        .isThrownBy(() -> Promise.withResolvers().follow(foreign.get()));
                assertThat(await(foreign.get().toCompletableFuture())).isEqualTo(1);
            });
        }
    }

    @Test
    void waitingInAPlainCallback() {
        assertThat(new Trace().of(() -> {
                    nextTick(() -> await(Promise.resolve(1)));
                    setTimeout(() -> sleep(1), 1);
                    setImmediate(() -> blocking(() -> 1));
                    delay(1).then(_ -> await(delay(1)));
                }))
                .hasSize(4)
                .allMatch(line -> line.contains("plain callback") && line.contains("async("));
    }

    @Test
    void awaitingOneself() {
        assertThatIllegalStateException()
                .isThrownBy(() -> EventLoop.run(() -> {
                    var self = new AtomicReference<Promise<Void>>();
                    self.set(async(() -> {
                        sleep(1);
                        await(self.get());
                    }));
                    await(self.get());
                }))
                .withMessageContaining("its own promise");
    }

    @Test
    void runFromInsideALoop() {
        EventLoop.run(() -> {
            assertThatIllegalStateException()
                    .isThrownBy(() -> EventLoop.run(() -> 1))
                    .withMessageContaining("async(");
        });
    }

    @Test
    void blockingOnTheLoopsOwnFuture() {
        EventLoop.run(() -> {
            CompletableFuture<Integer> submitted = Loop.current().submit(() -> 1);
            List<Action> joins = List.of(
                    submitted::join,
                    submitted::get,
                    () -> submitted.get(1, TimeUnit.DAYS),
                    submitted.thenApply(x -> x)::join,
                    delay(1).toCompletableFuture()::join);
            assertThat(joins)
                    .allSatisfy(join -> assertThatIllegalStateException()
                            .isThrownBy(join::run)
                            .withMessageContaining("await("));
            assertThat(await(submitted)).isEqualTo(1);
        });
    }

    @Test
    void aPromiseGivenAsAValue() {
        EventLoop.run(() -> {
            Promise<Integer> inner = Promise.resolve(1);
            List<Action> calls = List.of(
                    () -> Promise.resolve(inner),
                    () -> Promise.withResolvers().resolve(inner),
                    () -> await(inner.then(_ -> inner)),
                    () -> await(async(() -> inner)),
                    () -> withTimeout(ofSeconds(1), () -> inner));
            assertThat(calls)
                    .allSatisfy(call -> assertThatIllegalArgumentException()
                            .isThrownBy(call::run)
                            .withMessageContainingAll("thenCompose", "follow", "await"));
        });
    }

    @Test
    void nullIsRefusedAtTheCallByName() {
        EventLoop.run(() -> {
            List<Action> calls = List.of(
                    () -> nextTick(null),
                    () -> queueMicrotask(null),
                    () -> setImmediate(null),
                    () -> setTimeout(null, 1),
                    () -> setInterval(NOTHING, null),
                    () -> async((Action) null),
                    () -> await((Promise<?>) null),
                    () -> offload((Callable<?>) null),
                    () -> Promise.reject(null),
                    () -> Promise.resolve(1).then(null),
                    () -> Promise.all(null),
                    () -> Promise.race(Arrays.asList(delay(1), null)),
                    () -> Loop.current().execute(null),
                    () -> Loop.current().submit((Callable<?>) null),
                    () -> EventLoop.builder().clock(null));
            assertThat(calls)
                    .allSatisfy(call -> assertThatNullPointerException()
                            .isThrownBy(call::run)
                            .withMessageMatching("(?!Cannot invoke).+"));
        });
    }
}
