package dev.loomloop.core.watchdog;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.loomloop.core.DeadlockException;
import dev.loomloop.core.fiber.BodyFiber;
import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.log.Log;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows that the code which has a loop waits for something held by code of the same loop which has given way. That
 * code cannot run again until the first does.
 */
final class Deadlocks {
    private static final Pattern THREAD = Pattern.compile("#(\\d+) \".*");
    private static final Pattern OWNED_LOCK = Pattern.compile(" {4}- parking to wait for <.*>, owner #(\\d+)");
    private static final String WANTS_MONITOR = "    - waiting to lock ";
    private static final String HOLDS_MONITOR = "    - locked ";

    /** Looking for a static initialiser reads every body's stack, so only the newest so many are read. */
    private static final int MAX_STACKS = 10_000;

    private Deadlocks() {}

    static @Nullable DeadlockException find(String loop, Fibers fibers) {
        Thread blocked = fibers.handoff().running().thread();
        Thread.State state = blocked.getState();
        boolean onLock = state == Thread.State.BLOCKED
                || (state == Thread.State.WAITING && canHaveOwner(LockSupport.getBlocker(blocked)));
        // Only on the shared carriers can an await get past a static initialiser without an error.
        if (!onLock && !(state == Thread.State.RUNNABLE && fibers.handoff().sharesCarriers())) {
            return null;
        }
        List<Thread> suspended = Stream.concat(
                        Stream.of(fibers.rootThread()), fibers.bodies().stream().map(BodyFiber::thread))
                .filter(thread -> !thread.equals(blocked))
                .toList();
        if (suspended.isEmpty()) {
            return null;
        }
        Thread holder = onLock ? lockHolder(blocked, suspended) : initialiser(suspended);
        // The look takes a while, and proves nothing if the loop has changed hands meanwhile.
        if (holder == null || !fibers.handoff().running().thread().equals(blocked)) {
            return null;
        }
        String what = onLock
                ? "a lock that is held across an await, or around the async call that started it. A body shares no"
                        + " locks with any other code. Release the lock first, or use an AsyncMutex."
                : "a static initialiser that has called await. Move that call to a method which runs later.";
        return new DeadlockException(
                loop + " is deadlocked: its running code waits for " + what,
                blocked.getStackTrace(),
                holder.getStackTrace());
    }

    /** Spares a dump of every thread for the synchronizers that nobody owns. */
    private static boolean canHaveOwner(@Nullable Object blocker) {
        return blocker instanceof AbstractOwnableSynchronizer
                && blocker.getClass().getNestHost() != CountDownLatch.class
                && blocker.getClass().getNestHost() != Semaphore.class;
    }

    private static @Nullable Thread initialiser(List<Thread> suspended) {
        return suspended.reversed().stream()
                .limit(MAX_STACKS)
                .filter(thread -> Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("<clinit>")))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Thread lockHolder(Thread blocked, List<Thread> suspended) {
        long id = holderId(blocked.threadId());
        return suspended.stream()
                .filter(thread -> thread.threadId() == id)
                .findFirst()
                .orElse(null);
    }

    /** A thread dump, which can only go to a file, is the one public way to learn which virtual thread holds a lock. */
    private static long holderId(long blockedId) {
        try {
            Path folder = Files.createTempDirectory("loomloop");
            Path dump = folder.resolve("threads.txt").toAbsolutePath();
            try {
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                        .dumpThreads(dump.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
                try (Stream<String> lines = Files.lines(dump)) {
                    return holderId(blockedId, lines.iterator());
                }
            } finally {
                Files.deleteIfExists(dump);
                Files.delete(folder);
            }
        } catch (IOException | RuntimeException | LinkageError error) {
            Log.warn("A blocked loop could not be checked for a deadlock", error);
            return -1;
        }
    }

    private static long holderId(long blockedId, Iterator<String> dump) {
        Map<String, Long> monitorHolders = new HashMap<>();
        String wanted = "";
        long current = -1;
        while (dump.hasNext()) {
            String line = dump.next();
            var thread = THREAD.matcher(line);
            if (thread.matches()) {
                current = Long.parseLong(thread.group(1));
            } else if (current != blockedId && line.startsWith(HOLDS_MONITOR)) {
                monitorHolders.put(line.substring(HOLDS_MONITOR.length()), current);
            } else if (current == blockedId && line.startsWith(WANTS_MONITOR)) {
                wanted = line.substring(WANTS_MONITOR.length());
            } else if (current == blockedId) {
                var lock = OWNED_LOCK.matcher(line);
                if (lock.matches()) {
                    return Long.parseLong(lock.group(1));
                }
            }
        }
        return monitorHolders.getOrDefault(wanted, -1L);
    }
}
