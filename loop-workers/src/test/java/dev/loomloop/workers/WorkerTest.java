package dev.loomloop.workers;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.TestMode;
import dev.loomloop.core.support.ThreadLeaks;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkerTest {
    private final List<Object> events = new ArrayList<>();

    private Worker recorded(Worker worker) {
        worker.onOnline(() -> events.add("online"));
        worker.onMessage(events::add);
        worker.onError(error -> events.add(error.getMessage()));
        worker.onExit(code -> events.add("exit " + code));
        return worker;
    }

    @Test
    void eventsComeInOrderWithExitLast() {
        try (var _ = ThreadLeaks.watch()) {
            EventLoop.run(() -> {
                recorded(Worker.start(port -> {
                    sleep(1);
                    for (int i = 0; i < 5_000; i++) {
                        port.postMessage(i);
                    }
                    throw new IOException("boom");
                }));
            });
        }
        assertThat(events).hasSize(5_003).startsWith("online", 0, 1).endsWith(4_999, "boom", "exit 1");
    }

    @Test
    void hasItsOwnLoopNameIdAndACloneOfItsData() {
        int[] data = {1};
        EventLoop.run(() -> {
            Loop parent = Loop.current();
            Worker worker = Worker.builder().name("adder").data(data).start(port -> {
                WorkerContext self = Worker.current();
                self.data(int[].class)[0]++;
                port.postMessage(List.of(
                        self.name(),
                        self.id(),
                        self.data(int[].class)[0],
                        Loop.current().equals(parent)));
                assertThatThrownBy(() -> self.data(String.class)).hasMessageContaining("no data of type");
            });
            assertThat(worker.receive()).isEqualTo(List.of("adder", worker.id(), 2, false));
            assertThat(await(worker.exited())).isZero();
            assertThat(Worker.isInWorker()).isFalse();
        });
        assertThat(data).containsExactly(1);
    }

    @Test
    void choosesItsExitCode() {
        EventLoop.run(() -> {
            assertThat(await(Worker.start(_ -> Worker.current().setExitCode(3)).exited()))
                    .isEqualTo(3);
            Worker early = Worker.start(port -> {
                port.onMessage(_ -> {});
                setTimeout(() -> Worker.current().exit(7), 1);
            });
            assertThat(await(early.exited())).isEqualTo(7);
            assertThat(await(early.terminate())).isEqualTo(7);
            early.postMessage("nobody is there");
        });
    }

    @Test
    void aFailureWithNoListenerIsAnUncaughtErrorOfTheParent() {
        IOException failure = new IOException("lost?");
        List<Handler<MessagePort>> mains = List.of(
                _ -> {
                    throw failure;
                },
                _ -> setImmediate(() -> {
                    throw failure;
                }),
                _ -> Promise.reject(failure));
        for (Handler<MessagePort> main : mains) {
            assertThatThrownBy(() -> EventLoop.run(() -> Worker.start(main))).isSameAs(failure);
            assertThatThrownBy(
                            () -> EventLoop.run(() -> await(Worker.start(main).exited())))
                    .isSameAs(failure);
        }
    }

    @Test
    void aFailureDuringTerminationIsReported() {
        IOException failure = new IOException("clean-up failed");
        assertThatThrownBy(() -> EventLoop.run(() -> Worker.start(port -> {
                            try (AutoCloseable _ = () -> {
                                throw failure;
                            }) {
                                port.postMessage("ready");
                                sleep(60_000);
                            }
                        })
                        .unref()
                        .receive()))
                .isSameAs(failure);
    }

    @Test
    void aFailureAfterTheParentHasEndedIsLogged() {
        CompletableFuture<Void> parentEnded = new CompletableFuture<>();
        IOException failure = new IOException("late");
        try (var logs = LogCapture.start()) {
            EventLoop.builder()
                    .closeGrace(Duration.ZERO)
                    .run(() -> Worker.builder()
                            .grace(Duration.ofMinutes(1))
                            .start(port -> {
                                port.postMessage("ready");
                                parentEnded.join();
                                throw failure;
                            })
                            .unref()
                            .receive());
            parentEnded.complete(null);
            Eventually.holds(
                    "the failure is logged", () -> logs.throwables(Level.WARN).contains(failure));
        }
    }

    @Test
    void messagesCanBeReadAfterTheExit() {
        EventLoop.run(() -> {
            Worker worker = Worker.start(port -> {
                port.postMessage(null);
                port.postMessage("last");
            });
            await(worker.exited());
            worker.onMessage(events::add);
            worker.onExit(events::add);
        });
        assertThat(events).containsExactlyInAnyOrder(null, "last", 0);
    }

    @Test
    void aTypedWorkerNeedsNoCastsAndAnswersAfterItsInputEnds() {
        EventLoop.run(() -> {
            TypedWorker<String, Integer> worker = Worker.typed(port -> {
                int letters = 0;
                for (String word : port.messages()) {
                    letters += word.length();
                }
                port.postMessage(letters);
            });
            worker.postMessage("one");
            worker.postMessage("three");
            worker.endMessages();
            assertThat(worker.messages().toList()).containsExactly(8);
            assertThat(await(worker.exited())).isZero();
        });
    }

    @Test
    void anUnrefedWorkerAndItsChildrenEndWithTheParent() {
        AtomicBoolean cleanedUp = new AtomicBoolean();
        try (var _ = ThreadLeaks.watch()) {
            EventLoop.run(() -> {
                Worker outer = Worker.start(port -> Worker.start(inner -> {
                            try {
                                inner.postMessage("from the grandchild");
                                sleep(60_000);
                            } finally {
                                cleanedUp.set(true);
                            }
                        })
                        .onMessage(port::postMessage));
                assertThat(outer.unref().receive()).isEqualTo("from the grandchild");
            });
            assertThat(cleanedUp).isTrue();
        }
    }

    @Test
    void holdsBackAVirtualClock() {
        EventLoop.builder().clock(new VirtualClock()).run(() -> {
            setTimeout(() -> events.add("timer"), 1);
            Worker.start(_ -> sleep(30)).onExit(events::add);
        });
        assertThat(events).containsExactly(0, "timer");
    }

    @Test
    void misuseIsRefusedByName() {
        assertThatThrownBy(() -> Worker.start(_ -> {})).hasMessageContaining("no event loop");
        assertThatThrownBy(Worker::current).hasMessageContaining("not running a worker");
        Worker worker = EventLoop.run(() -> {
            assertThatThrownBy(() -> Worker.builder().data(new Object()).start(_ -> {}))
                    .isInstanceOf(DataCloneException.class);
            return Worker.start(_ -> {});
        });
        assertThatThrownBy(worker::exited).hasMessageContaining("This worker belongs to");
    }

    @Test
    void onlyThePortableModeLimitsItsBodies() {
        EventLoop.run(() -> {
            Worker worker = Worker.start(port -> {
                Deferred<Void> gate = Promise.withResolvers();
                // Main is the first of the 2,000.
                List<Promise<Void>> bodies = IntStream.range(1, 2_000)
                        .mapToObj(_ -> async(() -> await(gate.promise())))
                        .toList();
                Callable<String> oneMore = () -> await(async(() -> "started"));
                port.postMessage(catchThrowable(oneMore::call));
                gate.resolve(null);
                await(Promise.all(bodies));
                port.postMessage(oneMore.call());
            });
            Throwable refusal = (Throwable) worker.receive();
            if (TestMode.isCarried()) {
                assertThat(refusal).isNull();
            } else {
                assertThat(refusal).isInstanceOf(IllegalStateException.class).hasMessageContaining("already has 2000");
            }
            assertThat(worker.receive()).isEqualTo("started");
        });
    }
}
