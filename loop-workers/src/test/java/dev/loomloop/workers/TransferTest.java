package dev.loomloop.workers;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.core.EventLoop;
import dev.loomloop.workers.memory.ArrayBuffer;
import dev.loomloop.workers.memory.Int32Array;
import dev.loomloop.workers.memory.SharedArrayBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransferTest {
    private record Job(Int32Array numbers, Object extra) {}

    private final MessageChannel channel = new MessageChannel();
    private final ArrayBuffer buffer = new ArrayBuffer(16);
    private final Int32Array view = new Int32Array(buffer, 4, 2);

    private Object arrived() {
        return channel.port2().receiveMessage().orElseThrow().message();
    }

    @Test
    void aBufferMovesWithoutACopyAndItsViewsDetach() {
        byte[] bytes = new byte[8];
        ArrayBuffer wrapped = ArrayBuffer.wrap(bytes);
        view.set(1, 42);
        channel.port1().postMessage(new Job(view, wrapped), buffer, wrapped);
        assertThat(List.of(buffer.byteLength(), view.length(), view.byteOffset()))
                .containsOnly(0);
        assertThatThrownBy(() -> view.get(0)).hasMessageContaining("detached");
        Job job = (Job) arrived();
        assertThat(job.numbers().toArray()).containsExactly(0, 42);
        assertThat(((ArrayBuffer) job.extra()).detach()).isSameAs(bytes);
    }

    @Test
    void anUnlistedBufferIsCopiedWholeAndOnceAndASharedOneIsShared() {
        Int32Array shared = new Int32Array(new SharedArrayBuffer(4));
        List<Object> copy = StructuredClone.copy(List.of(view, buffer, shared));
        view.set(0, 1);
        assertThat(((Int32Array) copy.get(0)).buffer()).isSameAs(copy.get(1)).isNotSameAs(buffer);
        assertThat(((ArrayBuffer) copy.get(1)).toByteArray()).hasSize(16).containsOnly(0);
        assertThat(copy.get(2)).isSameAs(shared);
    }

    @Test
    void aListedBufferDetachesEvenIfTheMessageLacksIt() {
        channel.port1().postMessage("nothing", buffer);
        assertThat(buffer.isDetached()).isTrue();
        assertThatThrownBy(() -> channel.port1().postMessage(view)).hasMessageContaining("detached");
        assertThatThrownBy(() -> channel.port1().postMessage(1, buffer)).hasMessageContaining("transfer[0]");
    }

    @Test
    void aRefusedMessageSendsAndDetachesNothing() {
        MessagePort port = channel.port1();
        MessageChannel other = new MessageChannel();
        List<Runnable> mistakes = List.of(
                () -> port.postMessage(new Job(view, new Object()), buffer, other.port1()),
                () -> port.postMessage(view, other.port1(), buffer, buffer),
                () -> port.postMessage(view, buffer, port),
                () -> port.postMessage(view, buffer, channel.port2()),
                () -> port.postMessage(view, buffer, null),
                () -> port.postMessage(other.port1(), buffer));
        for (Runnable mistake : mistakes) {
            assertThatThrownBy(mistake::run).isInstanceOf(DataCloneException.class);
            assertThat(view.length()).isEqualTo(2);
            assertThat(channel.port2().receiveMessage()).isEmpty();
            other.port2().postMessage("still here");
            assertThat(other.port1().receiveMessage()).isPresent();
        }
    }

    @Test
    void aPortTakesItsQueueAlongAndTheOldObjectCloses() {
        List<Object> events = new ArrayList<>();
        EventLoop.run(() -> {
            MessagePort moving = channel.port2();
            moving.onMessage(events::add);
            moving.onClose(() -> events.add("old object closed"));
            channel.port1().postMessage("queued");
            Worker worker = Worker.start(port -> {
                MessagePort given = (MessagePort) port.receive();
                given.postMessage("got " + given.receive());
            });
            worker.postMessage(moving, moving);
            assertThatThrownBy(() -> moving.postMessage(1)).hasMessageContaining("has been transferred");
            // The stream ends because the worker's end closes the port.
            assertThat(channel.port1().messages().toList()).containsExactly("got queued");
        });
        assertThat(events).containsExactly("old object closed");
    }

    @Test
    void aPortIsClosedWhereverItIsStranded() {
        EventLoop.run(() -> {
            MessageChannel unread = new MessageChannel();
            MessageChannel asData = new MessageChannel();
            MessageChannel tooLate = new MessageChannel();
            Worker worker =
                    Worker.builder().data(asData.port2(), asData.port2()).start(_ -> sleep(5));
            worker.postMessage(unread.port2(), unread.port2());
            await(worker.exited());
            worker.postMessage(tooLate.port2(), tooLate.port2());
            for (MessageChannel stranded : List.of(unread, asData, tooLate)) {
                assertThatThrownBy(stranded.port1()::receive).isInstanceOf(ClosedPortException.class);
            }
        });
    }

    @Test
    void onlyItsOwnerMayReadOrTransferAPort() {
        EventLoop.run(() -> {
            channel.port1().ref().unref();
            await(Worker.start(port -> {
                        assertThatThrownBy(channel.port1()::receive).hasMessageContaining("belongs to");
                        assertThatThrownBy(() -> port.postMessage(1, channel.port1()))
                                .hasMessageContaining("belongs to");
                        assertThatThrownBy(() -> channel.port2().postMessage(1, port))
                                .hasMessageContaining("its parent");
                    })
                    .exited());
        });
    }

    @Test
    void closingReachesPortsWithinPortsToAnyDepth() {
        MessagePort last = channel.port1();
        for (int i = 0; i < 20_000; i++) {
            MessageChannel next = new MessageChannel();
            last.postMessage(next.port2(), next.port2());
            last = next.port1();
        }
        MessagePort innermost = last;
        channel.port2().close();
        EventLoop.run(() -> {
            assertThatThrownBy(innermost::receive).isInstanceOf(ClosedPortException.class);
        });
    }

    @Test
    void aPortThatACloneHasMovedStillClosesWithItsLoop() {
        EventLoop.run(() -> StructuredClone.copy(channel.port2(), channel.port2()));
        EventLoop.run(() -> {
            assertThatThrownBy(() -> channel.port1().send(1)).isInstanceOf(ClosedPortException.class);
        });
    }
}
