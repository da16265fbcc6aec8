package dev.loomloop.core.faults;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The heap really runs out, in a JVM of its own. */
class OutOfMemoryTest {
    @Test
    void whenTheMemoryComesBackItIsAnErrorLikeAnyOther() throws Exception {
        assertThat(ChildJvm.of(Passing.class).flags("-Xmx12m").run().successfulOutput())
                .contains("uncaught " + Schedulers.ALL.size() + ", rejected 4");
    }

    static final class Passing {
        public static void main(String[] args) throws Exception {
            var uncaught = new ArrayList<Throwable>();
            var rejected = new ArrayList<Throwable>();
            EventLoop.builder().onUncaughtException(uncaught::add).run(() -> {
                for (Handler<Action> schedule : Schedulers.ALL) {
                    schedule.accept(Passing::exhaust);
                }
                sleep(2);
                await(Promise.resolve(0).then(_ -> exhaust()).recover(rejected::add));
                await(async(Passing::exhaust).recover(rejected::add));
                await(offload(Passing::exhaust).recover(rejected::add));
                await(compute(Passing::exhaust).recover(rejected::add));
            });
            assertThat(uncaught).hasOnlyElementsOfType(OutOfMemoryError.class);
            assertThat(rejected).hasOnlyElementsOfType(OutOfMemoryError.class);
            System.out.println("uncaught " + uncaught.size() + ", rejected " + rejected.size());
        }

        private static boolean exhaust() {
            List<long[]> hoard = new ArrayList<>();
            while (hoard.add(new long[20_000])) {}
            return true;
        }
    }

    /** Each fills the heap with what stays reachable, so the engine has no memory either. */
    enum Leak {
        IN_A_BODY(() -> {
            sleep(1);
            Lasting.hoard();
        }),
        OF_TICKS(() -> {
            while (true) {
                Object payload = new Object();
                nextTick(() -> System.out.println(payload));
            }
        }),
        OF_BODIES(() -> {
            Promise<Object> never = Trace.never();
            while (true) {
                async(() -> await(never));
            }
        });

        @SuppressWarnings("ImmutableEnumChecker")
        private final Action program;

        Leak(Action program) {
            this.program = program;
        }
    }

    @ParameterizedTest
    @EnumSource
    void whenTheHeapStaysFullRunThrowsIt(Leak leak) throws Exception {
        var result = ChildJvm.of(Lasting.class).flags("-Xmx8m").run(leak.name());

        assertThat(result.exitCode()).as(result.output()).isEqualTo(Lasting.OUT_OF_MEMORY);
    }

    static final class Lasting {
        static final int OUT_OF_MEMORY = 42;

        private static Object[] hoard;

        public static void main(String[] args) throws Exception {
            Action program = Leak.valueOf(args[0]).program;
            // Loads what halt needs while there is room.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {}));
            try {
                EventLoop.builder().closeGrace(Duration.ofMillis(100)).run(program);
            } catch (OutOfMemoryError error) {
                Runtime.getRuntime().halt(OUT_OF_MEMORY);
            }
        }

        static void hoard() {
            while (true) {
                hoard = new Object[] {hoard};
            }
        }
    }
}
