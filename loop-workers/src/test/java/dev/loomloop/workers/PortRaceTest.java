package dev.loomloop.workers;

import static dev.loomloop.api.Async.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.Action;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PortRaceTest {
    private static List<Object> unread(MessagePort port) {
        List<Object> messages = new ArrayList<>();
        for (var next = port.receiveMessage(); next.isPresent(); next = port.receiveMessage()) {
            messages.add(next.get().message());
        }
        return messages;
    }

    /** A closed port can no longer be transferred. */
    private static boolean isClosed(MessagePort port) {
        return catchThrowable(() -> StructuredClone.copy(port, port)) instanceof DataCloneException;
    }

    @Test
    void twoSendersLoseNothingAndKeepTheLimit() throws Exception {
        Race.repeat(2_000, actors -> {
            MessageChannel channel = new MessageChannel(30);
            Queue<Object> accepted = new LinkedBlockingQueue<>();
            for (String name : List.of("a", "b")) {
                actors.add(() -> {
                    List<Object> mine = new ArrayList<>();
                    try {
                        for (int i = 0; i < 20; i++) {
                            channel.port1().postMessage(name);
                            mine.add(name);
                        }
                    } catch (IllegalStateException full) {
                        assertThat(full).hasMessageContaining("limit");
                    }
                    accepted.addAll(mine);
                });
            }
            return () -> assertThat(unread(channel.port2())).hasSize(30).containsExactlyInAnyOrderElementsOf(accepted);
        });
    }

    @Test
    void aPortSentWhileItsCarrierClosesIsClosed() throws Exception {
        Race.repeat(3_000, actors -> {
            MessageChannel carrier = new MessageChannel();
            MessageChannel cargo = new MessageChannel();
            Transferable.Move[] moved = new Transferable.Move[1];
            actors.add(() -> carrier.port1()
                    .postMessage("cargo", () -> moved[0] = cargo.port1().beginTransfer()));
            actors.add(carrier.port2()::close);
            return () ->
                    assertThat(isClosed((MessagePort) moved[0].successor())).isTrue();
        });
    }

    @Test
    void ofTwoTransfersOfOnePortExactlyOneSucceeds() throws Exception {
        Race.repeat(3_000, actors -> {
            MessageChannel channel = new MessageChannel();
            channel.port1().postMessage("queued");
            List<MessagePort> successors = new CopyOnWriteArrayList<>();
            Action transfer = () -> {
                try {
                    successors.add(StructuredClone.copy(channel.port2(), channel.port2()));
                } catch (DataCloneException lost) {
                    assertThat(lost).hasMessageContaining("has been transferred");
                }
            };
            actors.addAll(List.of(transfer, transfer));
            return () -> {
                assertThat(successors).hasSize(1);
                assertThat(unread(successors.getFirst())).containsExactly("queued");
            };
        });
    }

    @Test
    void aMessageOrACloseThatMeetsTheFirstListenerWakesIt() throws Exception {
        EventLoop.builder()
                .dedicatedThread(true)
                .run(() -> Race.repeat(1_500, actors -> {
                    MessageChannel channel = new MessageChannel();
                    List<Object> heard = new ArrayList<>();
                    Deferred<Void> closed = Promise.withResolvers();
                    actors.add(() -> {
                        channel.port2().onMessage(heard::add);
                        channel.port2().onClose(() -> closed.resolve(null));
                    });
                    actors.add(() -> {
                        channel.port1().postMessage("last");
                        channel.port1().close();
                    });
                    return () -> {
                        await(closed.promise().timeout(10_000));
                        assertThat(heard).containsExactly("last");
                    };
                }));
    }

    @Test
    void aPortThatHopsBetweenLoopsUnderFireMissesNoMessage() {
        int total = 20_000;
        EventLoop.run(() -> {
            MessageChannel channel = new MessageChannel(64);
            Worker.start(_ -> {
                for (int i = 0; i < total; i++) {
                    channel.port1().send(i);
                }
                channel.port1().close();
            });
            AtomicInteger expected = new AtomicInteger();
            Worker other = Worker.start(port -> relay(port, expected, new SplittableRandom(1)));
            other.postMessage(channel.port2(), channel.port2());
            relay(other, expected, new SplittableRandom(2));
            other.endMessages();
            assertThat(expected).hasValue(total);
        });
    }

    /** Reads a few messages from each port that arrives, and sends it back. */
    private static void relay(Messenger<Object, Object> link, AtomicInteger expected, SplittableRandom random) {
        for (Object message : link.messages()) {
            MessagePort port = (MessagePort) message;
            try {
                for (int i = random.nextInt(100); i > 0; i--) {
                    assertThat(port.receive()).isEqualTo(expected.get());
                    expected.incrementAndGet();
                }
            } catch (ClosedPortException end) {
                return;
            }
            link.postMessage(port, port);
        }
    }
}
