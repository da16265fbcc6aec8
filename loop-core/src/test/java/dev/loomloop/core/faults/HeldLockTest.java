package dev.loomloop.core.faults;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Action;
import dev.loomloop.core.DeadlockException;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;

/** A lock that is held across a wait, and wanted on the same loop. Such a loop never ends, hence the child JVM. */
class HeldLockTest {
    @Test
    void eachDeadlockFailsWhoeverWaitsForTheLoop() throws Exception {
        assertThat(ChildJvm.of(Deadlocking.class).run().successfulOutput()).contains("all reported");
    }

    static final class Deadlocking {
        public static void main(String[] args) {
            List<Action> programs = List.of(
                    Deadlocking::aBodyWantsAMonitor,
                    Deadlocking::aCallbackWantsAMonitor,
                    Deadlocking::aStartedBodyWantsItsStartersMonitor,
                    Deadlocking::aBodyWantsALock);
            EventLoop.Builder builder = EventLoop.builder().daemon(true);
            List<CompletableFuture<?>> results = new ArrayList<>();
            for (Action program : programs) {
                results.add(builder.start().submit(program));
                results.add(builder.launch(() -> await(async(program))).result());
            }

            for (CompletableFuture<?> result : results) {
                assertThat(result.handle((_, error) -> error).join()).isInstanceOf(DeadlockException.class);
            }
            System.out.println("all reported");
        }

        private static void aBodyWantsAMonitor() {
            Object monitor = new Object();
            async(() -> sleepHolding(monitor));
            sleepHolding(monitor);
        }

        private static void aCallbackWantsAMonitor() {
            StringBuffer monitor = new StringBuffer();
            setImmediate(() -> monitor.append("takes its monitor"));
            sleepHolding(monitor);
        }

        private static void aStartedBodyWantsItsStartersMonitor() {
            Object monitor = new Object();
            synchronized (monitor) {
                async(() -> sleepHolding(monitor));
            }
        }

        private static void aBodyWantsALock() {
            var lock = new ReentrantLock();
            Action sleepLocked = () -> {
                lock.lock();
                try {
                    sleep(3_600_000);
                } finally {
                    lock.unlock();
                }
            };
            async(sleepLocked);
            await(async(sleepLocked));
        }

        private static void sleepHolding(Object monitor) {
            synchronized (monitor) {
                sleep(3_600_000);
            }
        }
    }
}
