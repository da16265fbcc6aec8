package dev.loomloop.workers;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.workers.memory.ArrayBuffer;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MessagePortTest {
    private final List<Object> events = new ArrayList<>();
    private final MessageChannel channel = new MessageChannel();
    private final MessagePort sender = channel.port1();
    private final MessagePort receiver = channel.port2();

    @Test
    void aDrainFollowsEachMessageAndTheBatchPrecedesImmediates() {
        EventLoop.builder()
                .onUnhandledRejection(error -> events.add(error.getMessage()))
                .run(() -> {
                    receiver.onMessage(message -> {
                        events.add(message);
                        queueMicrotask(() -> {
                            events.add("microtask");
                            Promise.reject(new IOException("rejection"));
                        });
                        nextTick(() -> events.add("tick"));
                    });
                    receiver.onClose(() -> events.add("close"));
                    setImmediate(() -> events.add("immediate"));
                    sender.postMessage(1);
                    sender.postMessage(2);
                    sender.close();
                    sender.postMessage("vanishes");
                });
        assertThat(events)
                .containsExactly(
                        1, "tick", "microtask", "rejection", 2, "tick", "microtask", "rejection", "immediate", "close");
    }

    @Test
    void messagesWaitForAListenerAndHoldTheCloseBack() {
        EventLoop.run(() -> {
            sender.onClose(() -> events.add("sender closed"));
            receiver.onClose(() -> events.add("receiver closed"));
            List.of(1, 2, 3).forEach(sender::postMessage);
            sender.close();
            sleep(5);
            events.add("listening");
            List<Registration> once = new ArrayList<>();
            once.add(receiver.onMessage(message -> {
                events.add(message);
                once.getFirst().close();
            }));
            await(immediate());
            await(immediate());
            assertThat(receiver.receiveMessage()).contains(new Received<>(2));
            events.add(receiver.receive());
            assertThatThrownBy(receiver::receive).isInstanceOf(ClosedPortException.class);
            assertThat(receiver.receiveMessage()).isEmpty();
        });
        assertThat(events).containsExactly("sender closed", "listening", 1, 3, "receiver closed");
    }

    @Test
    void theFirstListenerRefsThePortAndTheLastUnrefsIt() {
        EventLoop.run(() -> {
            assertThat(receiver.unref().hasRef()).isFalse();
            Registration listener = receiver.onMessage(events::add);
            assertThat(receiver.hasRef()).isTrue();
            listener.close();
            assertThat(receiver.hasRef()).isFalse();
            sender.postMessage("keeps nothing alive");
        });
        assertThat(events).isEmpty();
    }

    @Test
    void closingDropsTheQueueButLetsABatchFinish() {
        EventLoop.run(() -> {
            MessageChannel other = new MessageChannel();
            other.port2().onMessage(events::add);
            other.port1().postMessage("dropped");
            other.port2().close();
            receiver.onMessage(message -> {
                events.add(message);
                receiver.close();
            });
            List.of(1, 2).forEach(sender::postMessage);
        });
        assertThat(events).containsExactly(1, 2);
    }

    @Test
    void aSelfFeedingPortGetsAThousandMessagesATurn() {
        EventLoop.builder().clock(new VirtualClock()).run(() -> {
            receiver.onMessage(message -> {
                events.add(message);
                sender.postMessage(message);
            });
            sender.postMessage("again");
            setImmediate(receiver::close);
        });
        assertThat(events).hasSize(1_000);
    }

    @Test
    void aFloodStarvesNoTimerWhenABodyReads() {
        EventLoop.run(() -> {
            setTimeout(sender::close, 5);
            sender.postMessage(0);
            for (Object message : receiver.messages()) {
                sender.postMessage(message);
            }
            assertThatThrownBy(() -> sender.send(0)).isInstanceOf(ClosedPortException.class);
        });
    }

    @Test
    void aThrowingListenerDisturbsNoOther() {
        EventLoop.builder()
                .onUncaughtException(error -> events.add(error.getMessage()))
                .run(() -> {
                    AsyncLocal<String> local = new AsyncLocal<>();
                    receiver.onMessage(message -> {
                        throw new IOException("bad " + message);
                    });
                    local.run("seen ", () -> receiver.onMessage(message -> events.add(local.get() + message)));
                    List.of(1, 2).forEach(sender::postMessage);
                    sender.close();
                });
        assertThat(events).containsExactly("bad 1", "seen 1", "bad 2", "seen 2");
    }

    @Test
    void anAbortedReceiveAndAClosedStreamLoseNothing() {
        EventLoop.run(() -> {
            assertThatThrownBy(() -> withTimeout(Duration.ofMillis(1), () -> receiver.receive()))
                    .isInstanceOf(DeadlineException.class);
            AsyncStream<Object> stream = receiver.messages();
            Promise<List<Object>> read = async(() -> stream.toList());
            assertThatThrownBy(() -> receiver.onMessage(_ -> {})).hasMessageContaining("cannot have a listener");
            stream.close();
            sender.postMessage("kept");
            assertThat(await(read)).isEmpty();
            assertThat(receiver.receive()).isEqualTo("kept");
        });
    }

    @Test
    void sendWaitsForRoomInOrderAndAnAbortSendsNothing() {
        EventLoop.run(() -> {
            TypedChannel<Integer, Void> bounded = new TypedChannel<>(1);
            TypedPort<Integer, Void> port = bounded.port1();
            port.send(0);
            ArrayBuffer kept = new ArrayBuffer(4);
            assertThatThrownBy(() -> port.postMessage(-1, kept)).hasMessageContaining("limit of 1 unread");
            assertThatThrownBy(() -> withTimeout(Duration.ofMillis(1), () -> port.send(-2, kept)))
                    .isInstanceOf(DeadlineException.class);
            assertThat(kept.isDetached()).isFalse();
            List<Promise<Void>> senders = IntStream.rangeClosed(1, 3)
                    .mapToObj(i -> async(() -> port.send(i)))
                    .toList();
            Promise.all(senders).andFinally(port::close);
            assertThat(bounded.port2().messages().toList()).containsExactly(0, 1, 2, 3);
        });
    }

    @Test
    void closingReleasesEveryWaitingSender() {
        EventLoop.run(() -> {
            MessageChannel bounded = new MessageChannel(1);
            bounded.port1().send(0);
            List<Promise<Throwable>> senders = IntStream.range(0, 3)
                    .mapToObj(i ->
                            async(() -> catchThrowable(() -> bounded.port1().send(i))))
                    .toList();
            bounded.port2().close();
            assertThat(await(Promise.all(senders))).hasOnlyElementsOfType(ClosedPortException.class);
        });
    }

    @Test
    void postingPastTheDefaultLimitThrows() {
        for (int i = 0; i < 4_194_304; i++) {
            sender.postMessage("fits");
        }
        assertThatThrownBy(() -> sender.postMessage("too many")).hasMessageContaining("4194304");
        assertThat(receiver.receiveMessage()).isPresent();
        sender.postMessage("fits again");
        receiver.close();
    }

    @Test
    void aLoopThatLivesOnKeepsNoDroppedChannel() throws Exception {
        try (EventLoop loop = EventLoop.start()) {
            WeakReference<Object> unread = loop.submit(() -> {
                        Object message = List.of(UUID.randomUUID());
                        new MessageChannel().port1().postMessage(message);
                        return new WeakReference<>(message);
                    })
                    .get();
            Eventually.collected("the unread message", unread);
        }
    }

    @Test
    void aPortThatNoVariableHoldsStillClosesWhenTheOtherLoopEnds() throws Exception {
        CompletableFuture<Object> closed = new CompletableFuture<>();
        CompletableFuture<Object> read = new CompletableFuture<>();
        try (EventLoop here = EventLoop.start()) {
            try (EventLoop there = EventLoop.start()) {
                connect(there, here, port -> port.onClose(() -> closed.complete("closed")));
                connect(there, here, port -> port.onMessage(_ -> {}));
                connect(there, here, port -> {
                    AsyncStream<Object> stream = port.messages();
                    async(() -> read.complete(stream.toList()));
                });
                Eventually.collected("any garbage", new WeakReference<>(new Object()));
            }
            assertThat(closed).succeedsWithin(Duration.ofSeconds(20));
            assertThat(read).succeedsWithin(Duration.ofSeconds(20)).isEqualTo(List.of());
            Eventually.holds(
                    "no port keeps the loop alive",
                    () -> !here.metrics().keptAliveBy().containsKey("MessagePort"));
        }
    }

    @Test
    void soDoesOneWhosePeerLiesUnreadInADroppedChannel() throws Exception {
        CompletableFuture<Object> closed = new CompletableFuture<>();
        try (EventLoop here = EventLoop.start()) {
            try (EventLoop there = EventLoop.start()) {
                MessagePort port = there.submit(() -> {
                            MessageChannel channel = new MessageChannel();
                            new MessageChannel().port1().postMessage(channel.port2(), channel.port2());
                            return channel.port1();
                        })
                        .get();
                here.submit(() -> port.onClose(() -> closed.complete("closed"))).get();
                Eventually.collected("any garbage", new WeakReference<>(new Object()));
            }
            assertThat(closed).succeedsWithin(Duration.ofSeconds(20));
        }
    }

    private static void connect(EventLoop maker, EventLoop user, Handler<MessagePort> use) throws Exception {
        MessagePort port = maker.submit(() -> new MessageChannel().port1()).get();
        user.submit(() -> {
                    use.accept(port);
                    return 0;
                })
                .get();
    }

    @Test
    void aLoopThatLivesOnKeepsNoPortThatHasClosedOrLostItsListeners() throws Exception {
        try (EventLoop loop = EventLoop.start()) {
            List<Handler<MessagePort>> endings = List.of(
                    port -> port.onMessage(_ -> {}).close(),
                    port -> port.onClose(() -> {}).close(),
                    port -> {
                        port.onMessage(_ -> {});
                        port.onClose(() -> {});
                        port.close();
                    });
            for (Handler<MessagePort> ending : endings) {
                connect(loop, loop, port -> {
                    ending.accept(port);
                    events.add(new WeakReference<>(port));
                });
                Eventually.collected("the port", (WeakReference<?>) events.getLast());
            }
        }
    }

    @Test
    void aBroadcastSkipsTheSenderAndLaterJoiners() {
        EventLoop.run(() -> {
            BroadcastChannel speaker = new BroadcastChannel("news");
            speaker.onMessage(events::add);
            Worker worker = Worker.start(port -> {
                try (BroadcastChannel member = new BroadcastChannel("news")) {
                    port.postMessage("joined");
                    port.postMessage(member.messages().iterator().next());
                }
            });
            worker.receive();
            speaker.postMessage(new int[] {1});
            BroadcastChannel late = new BroadcastChannel("news");
            late.onMessage(events::add);
            assertThat((int[]) worker.receive()).containsExactly(1);
            assertThatThrownBy(() -> speaker.postMessage(new Object())).isInstanceOf(DataCloneException.class);
            speaker.close();
            late.close();
            assertThatThrownBy(() -> speaker.postMessage(1)).isInstanceOf(ClosedPortException.class);
        });
        assertThat(events).isEmpty();
    }

    @Test
    void aMemberAtItsLimitMissesABroadcastThatTheOthersGet() {
        EventLoop.run(() -> {
            try (var speaker = new BroadcastChannel("flood");
                    var slow = new BroadcastChannel("flood")) {
                for (int i = 0; i < 4_194_304; i++) {
                    speaker.postMessage("fits");
                }
                BroadcastChannel fresh = new BroadcastChannel("flood");
                assertThatThrownBy(() -> speaker.postMessage("too many"))
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContainingAll("1 of the members", "\"flood\"", "4194304");
                assertThat(fresh.messages().iterator().next()).isEqualTo("too many");
                assertThat(slow.messages().iterator().next()).isEqualTo("fits");
                speaker.postMessage("fits again");
            }
        });
    }

    @Test
    void removingAListenerTwiceLeavesALaterRefAlone() {
        EventLoop.run(() -> {
            Registration listener = receiver.onMessage(events::add);
            listener.close();
            receiver.ref();
            listener.close();
            boolean refed = receiver.hasRef();
            receiver.close();
            assertThat(refed).isTrue();
        });
    }
}
