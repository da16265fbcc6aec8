package dev.loomloop.core.ordering;

import static dev.loomloop.api.Async.setInterval;
import static dev.loomloop.api.Async.setTimeout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.TimerHandle;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random programs beside a model that is a plain list of deadlines. A timer fires exactly when due, those of one duration
 * in the order they were started, and the loop ends with the last ref'd one. Ties between durations are Node's matter,
 * which {@link NodeOrderTest} covers.
 */
class TimerModelTest {
    @ParameterizedTest(name = "durations up to {0} ms")
    @ValueSource(longs = {3, 40, 2_000, 1L << 36})
    void timersMatchTheModel(long maxMillis) {
        for (long seed = 0; seed < 25; seed++) {
            new Program(seed, maxMillis).check();
        }
    }

    private static final class Program {
        private final VirtualClock clock = new VirtualClock();
        private final List<Model> all = new ArrayList<>();
        private final Random random;
        private final long seed;
        private final long maxMillis;
        private int stepsLeft = 1_500;
        private long starts;
        private long fired;

        /** Until when a ref'd timer was known to be set. */
        private long keptAliveUntil;

        Program(long seed, long maxMillis) {
            this.random = new Random(seed);
            this.seed = seed;
            this.maxMillis = maxMillis;
        }

        void check() {
            EventLoop.builder().clock(clock).run(() -> IntStream.range(0, 600).forEach(_ -> step()));

            expect(fired > 0, "nothing fired");
            expect(all.stream().noneMatch(Model::keepsAlive), "the loop ended before a ref'd timer");
            expect(all.stream().noneMatch(timer -> timer.set && timer.due < now()), "a timer was passed over");
        }

        private void step() {
            if (stepsLeft-- <= 0) {
                return;
            }
            if (all.isEmpty() || random.nextBoolean()) {
                all.add(new Model(random.nextLong(maxMillis + 1), random.nextInt(8) == 0));
            } else {
                change(all.get(random.nextInt(all.size())));
            }
        }

        private void change(Model timer) {
            switch (random.nextInt(4)) {
                case 0 -> timer.cancel();
                case 1 -> timer.refresh();
                default -> timer.setRef(random.nextBoolean());
            }
        }

        private long now() {
            return clock.elapsed().toMillis();
        }

        private void expect(boolean holds, String otherwise) {
            if (!holds) {
                assertThat(holds)
                        .as("seed %d at %d ms: %s", seed, now(), otherwise)
                        .isTrue();
            }
        }

        private final class Model {
            final long millis;
            final boolean repeats;
            final TimerHandle handle;
            boolean set;
            boolean cancelled;
            boolean refed = true;
            long due;
            long startOrder;

            Model(long millis, boolean repeats) {
                this.millis = Math.max(millis, 1);
                this.repeats = repeats;
                handle = repeats ? setInterval(this::onFire, millis) : setTimeout(this::onFire, millis);
                start();
            }

            void start() {
                set = !cancelled;
                due = now() + millis;
                startOrder = starts++;
            }

            void cancel() {
                handle.cancel();
                cancelled = true;
                set = false;
            }

            void refresh() {
                handle.refresh();
                start();
            }

            void setRef(boolean ref) {
                refed = ref;
                expect((ref ? handle.ref() : handle.unref()).hasRef() == ref, "hasRef is wrong");
            }

            boolean keepsAlive() {
                return set && refed;
            }

            boolean isBefore(Model other) {
                return set && (due < other.due || (millis == other.millis && startOrder < other.startOrder));
            }

            void onFire() {
                fired++;
                expect(set && due == now(), "a timer fired that was not due");
                expect(all.stream().noneMatch(other -> other.isBefore(this)), "a timer overtook another");
                if (all.stream().anyMatch(Model::keepsAlive)) {
                    keptAliveUntil = now();
                }
                expect(keptAliveUntil == now(), "only unref'd timers kept the loop alive");
                set = false;
                if (random.nextInt(10) == 0) {
                    change(this);
                }
                step();
                step();
                if (repeats && random.nextInt(4) == 0) {
                    cancel();
                } else if (repeats) {
                    start();
                }
            }
        }
    }
}
