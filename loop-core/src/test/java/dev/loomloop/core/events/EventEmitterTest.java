package dev.loomloop.core.events;

import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.nextTick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Registration;
import dev.loomloop.api.events.EventEmitter;
import dev.loomloop.api.events.EventKey;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.LogCapture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventEmitterTest {
    private static final EventKey<String> A = EventKey.of("a");
    private static final EventKey<Void> B = EventKey.of("b");

    private final List<String> trace = new ArrayList<>();

    private static void withEmitter(Handler<EventEmitter> test) throws Exception {
        EventLoop.run(() -> test.accept(new EventEmitter()));
    }

    @Test
    void emitsOverASnapshot() throws Exception {
        withEmitter(emitter -> {
            Handler<String> removed = value -> trace.add("removed " + value);
            emitter.once(A, _ -> {
                emitter.off(A, removed);
                emitter.on(A, value -> trace.add("added " + value));
            });
            emitter.on(A, removed);
            assertThat(emitter.emit(A, "1")).isTrue();
            assertThat(emitter.emit(A, "2")).isTrue();
            assertThat(emitter.emit(B)).isFalse();
            assertThat(emitter.emit(EventKey.of("a"), "another key")).isFalse();
        });
        assertThat(trace).containsExactly("removed 1", "added 2");
    }

    @Test
    void offRemovesTheLastDuplicateAndARegistrationItsOwn() throws Exception {
        withEmitter(emitter -> {
            Handler<String> twice = _ -> trace.add("twice");
            Registration middle = emitter.on(A, _ -> trace.add("middle"));
            emitter.on(A, twice);
            emitter.prependListener(A, twice);
            emitter.prependOnceListener(A, _ -> trace.add("front"));
            emitter.emit(A, "");
            emitter.off(A, twice);
            emitter.emit(A, "");
            middle.close();
            middle.close();
            assertThat(emitter.listeners(A)).containsExactly(twice);
        });
        assertThat(trace).containsExactly("front", "twice", "middle", "twice", "twice", "middle");
    }

    @Test
    void offKeepsThatRuleAmongManyListeners() throws Exception {
        withEmitter(emitter -> {
            emitter.setMaxListeners(0);
            Random random = new Random(1);
            List<Handler<String>> pool = IntStream.range(0, 20)
                    .<Handler<String>>mapToObj(i -> value -> trace.add(value + i))
                    .toList();
            List<Handler<String>> expected = new ArrayList<>();
            for (int step = 0; step < 500; step++) {
                Handler<String> listener = pool.get(random.nextInt(pool.size()));
                if (random.nextInt(500) < step) {
                    emitter.off(A, listener);
                    expected.reversed().remove(listener);
                } else if (random.nextBoolean()) {
                    emitter.on(A, listener);
                    expected.addLast(listener);
                } else {
                    emitter.prependListener(A, listener);
                    expected.addFirst(listener);
                }
                assertThat(emitter.listeners(A)).isEqualTo(expected);
            }
        });
    }

    @Test
    void onceRunsOnceUnderReentrantEmit() throws Exception {
        withEmitter(emitter -> {
            emitter.once(A, _ -> emitter.emit(A, "inner"));
            emitter.once(A, trace::add);
            emitter.emit(A, "outer");
            assertThat(emitter.eventNames()).isEmpty();
        });
        assertThat(trace).containsExactly("inner");
    }

    @Test
    void reportsListenerChangesInNodesOrder() throws Exception {
        withEmitter(emitter -> {
            emitter.on(EventKey.REMOVE_LISTENER, it -> trace.add("-" + it.key() + emitter.listenerCount(it.key())));
            emitter.on(EventKey.NEW_LISTENER, it -> trace.add("+" + it.key() + emitter.listenerCount(it.key())));
            emitter.on(A, _ -> {});
            emitter.once(B, _ -> trace.add("b"));
            emitter.on(A, _ -> {});
            emitter.emit(B);
            emitter.removeAllListeners();
            assertThat(emitter.eventNames()).isEmpty();
        });
        assertThat(String.join(" ", trace)).isEqualTo("+a0 +b0 +a1 -b0 b -newListener0 -a1 -a0");
    }

    @Test
    void removingAllTakesTheListenersAddedMeanwhileToo() throws Exception {
        withEmitter(emitter -> {
            emitter.on(EventKey.REMOVE_LISTENER, it -> {
                trace.add("-" + it.key());
                emitter.on(B, _ -> {});
            });
            emitter.on(A, _ -> {});
            emitter.removeAllListeners();
            assertThat(emitter.eventNames()).isEmpty();
        });
        assertThat(trace).containsExactly("-a");
    }

    @Test
    void throwsAnErrorThatOnlyAMonitorHears() throws Exception {
        IOException error = new IOException("disk");
        withEmitter(emitter -> {
            emitter.on(EventKey.ERROR_MONITOR, _ -> trace.add("monitor"));
            assertThatThrownBy(() -> emitter.emit(EventKey.ERROR, error)).isSameAs(error);
            emitter.on(EventKey.ERROR, _ -> trace.add("listener"));
            assertThat(emitter.emit(EventKey.ERROR, error)).isTrue();
        });
        assertThat(trace).containsExactly("monitor", "monitor", "listener");
    }

    @Test
    void aThrowingListenerEndsTheEmit() throws Exception {
        IOException error = new IOException("listener");
        withEmitter(emitter -> {
            emitter.once(A, _ -> {
                throw error;
            });
            emitter.on(A, trace::add);
            assertThatThrownBy(() -> emitter.emit(A, "skipped")).isSameAs(error);
            emitter.emit(A, "heard");
        });
        assertThat(trace).containsExactly("heard");
    }

    @Test
    void warnsOnceAtTheEleventhListener() throws Exception {
        try (var logs = LogCapture.start()) {
            withEmitter(emitter -> {
                IntStream.range(0, 10).forEach(_ -> emitter.on(A, trace::add));
                assertThat(logs.messages(Level.WARN)).isEmpty();
                IntStream.range(0, 5).forEach(_ -> emitter.on(A, trace::add));
                emitter.setMaxListeners(0);
                IntStream.range(0, 50).forEach(_ -> emitter.on(B, _ -> {}));
                assertThatThrownBy(() -> emitter.setMaxListeners(-1)).hasMessageContaining("negative");
            });
            assertThat(logs.messages(Level.WARN)).singleElement().asString().contains("11 'a' listeners");
        }
    }

    @Test
    void warnsAgainOnlyAfterAllButOneHaveGone() throws Exception {
        try (var logs = LogCapture.start()) {
            withEmitter(emitter -> {
                Handler<String> listener = trace::add;
                for (int kept : List.of(2, 1, 0)) {
                    IntStream.range(0, 15).forEach(_ -> emitter.on(A, listener));
                    trace.add(logs.messages(Level.WARN).size() + " so far");
                    while (emitter.listenerCount(A) > kept) {
                        emitter.off(A, listener);
                    }
                }
            });
        }
        assertThat(trace).containsExactly("1 so far", "1 so far", "2 so far");
    }

    @Test
    void anEventFromAConstructorsTickReachesAListenerAddedJustAfter() {
        class Connection extends EventEmitter {
            Connection() {
                emit(A, "too early");
                nextTick(() -> emit(A, "ready"));
            }
        }
        EventLoop.run(() -> {
            new Connection().on(A, trace::add);
        });
        assertThat(trace).containsExactly("ready");
    }

    @Test
    void listenersRunInTheContextOfEmit() throws Exception {
        AsyncLocal<String> request = new AsyncLocal<>();
        withEmitter(emitter -> {
            request.run("adding", () -> {
                emitter.on(B, _ -> trace.add(request.get()));
            });
            request.run("emitting", () -> {
                emitter.emit(B);
            });
        });
        assertThat(trace).containsExactly("emitting");
    }

    @Test
    void refusesOtherThreads() throws Exception {
        withEmitter(emitter -> {
            Registration listener = emitter.on(A, trace::add);
            assertThatThrownBy(() -> blocking(() -> emitter.emit(A, "x"))).hasMessageContaining("belongs to");
            assertThatThrownBy(() -> blocking(listener::close)).hasMessageContaining("belongs to");
            assertThat(emitter.listenerCount(A)).isOne();
        });
        assertThat(trace).isEmpty();
    }
}
