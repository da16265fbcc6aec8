package dev.loomloop.core.bodies;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.HashSet;
import org.junit.jupiter.api.Test;

class AsyncAwaitTest {
    private final Trace trace = new Trace();
    private final IOException failure = new IOException("failure");

    @Test
    void aBodyStartsAtOnceAndResumesAsAMicrotask() {
        assertThat(trace.of(() -> {
                    queueMicrotask(trace.logs("earlier microtask"));
                    async(() -> {
                        trace.log("started");
                        await(Promise.resolve(1));
                        trace.log("resumed");
                    });
                    queueMicrotask(trace.logs("later microtask"));
                    nextTick(trace.logs("tick"));
                    trace.log("starter");
                }))
                .containsExactly("started", "starter", "tick", "earlier microtask", "resumed", "later microtask");
    }

    @Test
    void awaitRethrowsTheOriginalWhichJavacLetsTheCallerCatch() {
        IOException caught = EventLoop.run(() -> {
            try {
                await(Promise.reject(failure), IOException.class);
                return null;
            } catch (IOException e) {
                return e;
            }
        });

        assertThat(caught).isSameAs(failure);
    }

    @Test
    void aStackOverflowRejectsOnlyItsOwnBody() {
        EventLoop.run(() -> {
            Promise<Integer> overflowing = async(() -> depth(Integer.MAX_VALUE));
            assertThatThrownBy(() -> await(overflowing)).isInstanceOf(StackOverflowError.class);
            assertThat(await(async(() -> depth(10)))).isEqualTo(10);
        });
    }

    private static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    @Test
    void deeplyNestedBodiesOverflowNoStack() {
        int depth = EventLoop.run(() -> nest(10_000));

        assertThat(depth).isEqualTo(10_000);
    }

    private static int nest(int n) {
        return n == 0 ? 0 : 1 + await(async(() -> nest(n - 1)));
    }

    @Test
    void bodiesAndCallbacksShareStateWithoutLocks() {
        int[] count = {0};
        EventLoop.run(() -> {
            for (int body = 0; body < 100; body++) {
                async(() -> {
                    for (int i = 0; i < 200; i++) {
                        count[0]++;
                        nextTick(() -> count[0]++);
                        await(i % 20 == 0 ? offload(() -> {}) : i % 3 == 0 ? immediate() : async(() -> {}));
                    }
                });
            }
        });

        assertThat(count[0]).isEqualTo(40_000);
    }

    @Test
    void eachBodyIsAFreshVirtualThreadThatInheritsNoThreadLocal() throws Exception {
        var local = new InheritableThreadLocal<String>();
        var threads = new HashSet<Thread>();
        local.set("whoever started the loop");
        Action inspect = () -> {
            assertThat(local.get()).isNull();
            assertThat(Thread.currentThread().isVirtual()).isTrue();
            threads.add(Thread.currentThread());
            local.set("an earlier body");
        };

        EventLoop.run(() -> {
            inspect.run();
            nextTick(inspect);
            for (int i = 0; i < 10; i++) {
                await(async(inspect));
            }
        });

        assertThat(threads).hasSize(12);
    }

    @Test
    void aBodyKeepsItsThreadAndScopedValuesAcrossAwait() {
        ScopedValue<String> scoped = ScopedValue.newInstance();
        EventLoop.run(() -> ScopedValue.where(scoped, "bound").run(() -> {
            Thread before = Thread.currentThread();
            sleep(1);
            assertThat(Thread.currentThread()).isSameAs(before);
            assertThat(scoped.get()).isEqualTo("bound");
        }));
    }

    @Test
    void aBodyMayReplaceItsThreadsExceptionHandler() {
        assertThat(trace.of(() -> {
                    Thread.currentThread().setUncaughtExceptionHandler((_, _) -> {});
                    sleep(1);
                    trace.stamp(await(async(() -> "still on the loop")));
                }))
                .containsExactly("still on the loop@1");
    }
}
