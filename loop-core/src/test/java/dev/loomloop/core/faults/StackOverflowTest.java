package dev.loomloop.core.faults;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.Action;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.Trace;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StackOverflowTest {
    private final Trace trace = new Trace();

    @Test
    void inAPlainCallbackItIsAnUncaughtErrorAndTheNextOneRuns() throws Exception {
        trace.builder()
                .onUncaughtException(error -> trace.log(error.getClass().getSimpleName()))
                .run(() -> {
                    for (Handler<Action> schedule : Schedulers.ALL) {
                        schedule.accept(() -> overflow(0));
                        schedule.accept(trace.logs("next"));
                    }
                });

        assertThat(String.join(" ", trace.lines()) + " ")
                .isEqualTo("StackOverflowError next ".repeat(Schedulers.ALL.size()));
    }

    @Test
    void inAReactionItRejectsTheDerivedPromise() {
        Object outcome = EventLoop.run(() -> await(
                Promise.resolve(0).<Object>then(StackOverflowTest::overflow).recover(error -> error)));

        assertThat(outcome).isInstanceOf(StackOverflowError.class);
    }

    @Test
    void inABodyOrOffloadedWorkItRejectsThePromise() {
        Callable<Integer> afterAWait = () -> overflow(await(Promise.resolve(0)));

        var outcomes = EventLoop.run(() -> List.of(
                catchThrowable(() -> await(async(() -> overflow(0)))),
                catchThrowable(() -> await(async(afterAWait))),
                catchThrowable(() -> await(offload(() -> overflow(0)))),
                catchThrowable(() -> await(compute(() -> overflow(0))))));

        assertThat(outcomes).hasOnlyElementsOfType(StackOverflowError.class);
    }

    @Test
    void inMainItEndsRunAndInASubmittedBodyItFailsOnlyThatFuture() {
        assertThatThrownBy(() -> EventLoop.run(() -> overflow(0))).isInstanceOf(StackOverflowError.class);
        try (EventLoop loop = EventLoop.start()) {
            assertThatThrownBy(loop.submit(() -> overflow(0))::join).hasCauseInstanceOf(StackOverflowError.class);
            assertThat(loop.submit(() -> "next").join()).isEqualTo("next");
        }
    }

    @SuppressWarnings("InfiniteRecursion")
    private static int overflow(int depth) {
        return overflow(depth + 1) + 1;
    }

    /** Each has the loop run the given action once. */
    enum Call {
        NEXT_TICK(action -> nextTick(action)),
        MICROTASK(action -> queueMicrotask(action)),
        IMMEDIATE(action -> setImmediate(action)),
        TIMEOUT(action -> setTimeout(action, 1 + Dive.attempts % 500)),
        THEN(action -> Promise.resolve(0).thenAccept(_ -> action.run())),
        RESOLVE(action -> {
            Deferred<Integer> deferred = Promise.withResolvers();
            deferred.promise().thenAccept(_ -> action.run());
            deferred.resolve(0);
        }),
        ASYNC(action -> async(action)),
        AWAIT_SETTLED(action -> {
            queueMicrotask(action);
            await(Promise.resolve(0));
        }),
        AWAIT_PENDING(action -> await(delay(1).andFinally(action))),
        AWAIT_A_BODY(action -> await(async(() -> {
            sleep(1);
            action.run();
        }))),
        AWAIT_COMBINED(action -> {
            Promise<?> all = Promise.all(Promise.resolve(0), Promise.resolve(1));
            all.thenAccept(_ -> action.run());
            await(all);
        }),
        SLEEP(action -> {
            sleep(1);
            action.run();
        });

        @SuppressWarnings("ImmutableEnumChecker")
        private final Handler<Action> code;

        Call(Handler<Action> code) {
            this.code = code;
        }
    }

    /** Interpreted frames take the JVM far more stack to unmount than compiled ones. */
    @ParameterizedTest
    @ValueSource(strings = {"-Xmixed", "-Xint", "-Djdk.virtualThreadScheduler.parallelism=1"})
    void insideTheLibraryACallEitherThrowsItOrTakesEffect(String flag) throws Exception {
        assertThat(ChildJvm.of(Dive.class).flags("-Xss256k", flag).run().successfulOutput())
                .contains("all sound");
    }

    /**
     * Makes the call at each depth on the way back from an overflow, as a {@code finally} block in a runaway recursion
     * does. So the stack runs out at every point inside the call in turn.
     */
    static final class Dive {
        /** Enough in a row to be clear of the end of the stack. */
        private static final int RETURNS = 50;

        private static final int[] RUNS = new int[100_000];
        private static final boolean[] RETURNED = new boolean[RUNS.length];
        private static int attempts;
        private static int overflows;
        private static int returnsInARow;

        public static void main(String[] args) throws Exception {
            for (Call call : Call.values()) {
                System.out.println(call);
                check(call);
            }
            System.out.println("all sound");
        }

        private static void check(Call call) {
            int first = attempts;
            overflows = 0;
            var program = EventLoop.builder().clock(new VirtualClock()).launch(() -> {
                // A class whose initialiser overflows is lost to the JVM for good, so all are loaded first.
                for (int i = 0; i < 3; i++) {
                    attempt(call);
                    sleep(1_000);
                }
                returnsInARow = 0;
                descend(call);
                sleep(1_000);
                return null;
            });
            try {
                program.result().get(20, TimeUnit.SECONDS);
            } catch (Exception e) {
                e.printStackTrace();
                System.out.println(program.loop().dump());
                System.exit(1);
            }
            assertThat(overflows).isPositive();
            for (int i = first; i < attempts; i++) {
                assertThat(RUNS[i]).as("runs of call %d", i).isBetween(RETURNED[i] ? 1 : 0, 1);
            }
        }

        @SuppressWarnings("InfiniteRecursion")
        private static void descend(Call call) throws Exception {
            try {
                descend(call);
            } catch (StackOverflowError end) {
                // The deepest frames have no room even for an attempt.
            }
            if (returnsInARow < RETURNS) {
                attempt(call);
            }
        }

        private static void attempt(Call call) throws Exception {
            int number = attempts++;
            try {
                call.code.accept(() -> RUNS[number]++);
                RETURNED[number] = true;
                returnsInARow++;
            } catch (StackOverflowError error) {
                overflows++;
                returnsInARow = 0;
            }
        }
    }
}
