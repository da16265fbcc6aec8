package dev.loomloop.core.stream;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.withSignal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.api.stream.ChannelClosedException;
import dev.loomloop.core.EventLoop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/**
 * Random operations on a channel and on a model of three lists must end alike. Many follow each other with no microtask
 * between them, so aborts and closes also hit waits that have been granted but have not yet resumed.
 */
class ChannelModelTest {
    private static final int SEEDS = 300;
    private static final int STEPS = 60;

    /** Operations are numbered by step, and a sender's item is its number. */
    private static final class Model {
        final int capacity;
        final List<Integer> buffer = new ArrayList<>();
        final List<Integer> senders = new ArrayList<>();
        final List<Integer> receivers = new ArrayList<>();
        final Map<Integer, String> outcomes = new HashMap<>();
        boolean closed;

        Model(int capacity) {
            this.capacity = capacity;
        }

        void send(int id) {
            senders.add(id);
            settle();
        }

        void receive(int id) {
            receivers.add(id);
            settle();
        }

        void abort(int id) {
            if (senders.removeAll(List.of(id)) || receivers.removeAll(List.of(id))) {
                outcomes.put(id, "aborted");
            }
        }

        void close() {
            closed = true;
            settle();
        }

        private void settle() {
            while (true) {
                if (!receivers.isEmpty() && !buffer.isEmpty()) {
                    outcomes.put(receivers.removeFirst(), "got " + buffer.removeFirst());
                } else if (closed && !senders.isEmpty()) {
                    outcomes.put(senders.removeFirst(), "closed");
                } else if (closed && !receivers.isEmpty()) {
                    outcomes.put(receivers.removeFirst(), "closed");
                } else if (!senders.isEmpty() && buffer.size() < capacity + receivers.size()) {
                    buffer.add(senders.removeFirst());
                    outcomes.put(buffer.getLast(), "sent");
                } else {
                    return;
                }
            }
        }
    }

    private static final class Trial {
        final Random random;
        final Model model;
        final AsyncChannel<Integer> channel;
        final Map<Integer, String> outcomes = new HashMap<>();
        final Map<Integer, AbortController> controllers = new HashMap<>();

        Trial(int seed) {
            random = new Random(seed);
            model = new Model(seed % 4);
            channel = new AsyncChannel<>(model.capacity);
        }

        void step(int id) {
            int choice = random.nextInt(100);
            if (choice < 25) {
                model.send(id);
                start(id, () -> {
                    channel.send(id);
                    return "sent";
                });
            } else if (choice < 32) {
                model.send(id);
                model.abort(id);
                start(id, () -> channel.trySend(id) ? "sent" : "aborted");
            } else if (choice < 62) {
                model.receive(id);
                start(
                        id,
                        () -> "got "
                                + (choice % 2 == 0
                                        ? channel.receive()
                                        : channel.iterator().next()));
            } else if (choice < 90) {
                int victim = id - random.nextInt(6);
                model.abort(victim);
                controllers.getOrDefault(victim, new AbortController()).abort();
            } else if (choice < 99) {
                await(immediate());
            } else {
                close();
            }
        }

        void close() {
            model.close();
            channel.close();
        }

        void start(int id, Callable<String> operation) {
            AbortController controller = new AbortController();
            controllers.put(id, controller);
            async(() -> {
                try {
                    outcomes.put(id, withSignal(controller.signal(), operation::call));
                } catch (AbortException e) {
                    outcomes.put(id, "aborted");
                } catch (ChannelClosedException | NoSuchElementException e) {
                    outcomes.put(id, "closed");
                }
            });
        }
    }

    @Test
    void agreesWithTheModel() {
        EventLoop.run(() -> {
            for (int seed = 0; seed < SEEDS; seed++) {
                Trial trial = new Trial(seed);
                for (int id = 0; id < STEPS; id++) {
                    trial.step(id);
                    assertThat(trial.channel.size()).as("size, seed %d", seed).isEqualTo(trial.model.buffer.size());
                }
                trial.close();
                await(immediate());
                assertThat(trial.outcomes).as("seed %d", seed).isEqualTo(trial.model.outcomes);
                assertThat(trial.channel.drain()).as("left over, seed %d", seed).isEqualTo(trial.model.buffer);
            }
        });
    }
}
