package dev.loomloop.benchmarks.files;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Floors under reading files on another thread, which never sleeps. */
final class HandOver {
    private static final int WANTED = -2;

    private HandOver() {}

    /** The JDK's cheapest calls, and a queue each way. Only a second read shows that the file has ended. */
    static int smallReads(Path file, int reads, int inFlight) throws Exception {
        Queue<Path> asked = new ConcurrentLinkedQueue<>();
        Queue<byte[]> answers = new ConcurrentLinkedQueue<>();
        Future<?> reader = ForkJoinPool.commonPool().submit(() -> {
            ByteBuffer buffer = ByteBuffer.allocateDirect(2 * Fixtures.SMALL);
            Set<StandardOpenOption> options = EnumSet.of(StandardOpenOption.READ);
            for (int i = 0; i < reads; i++) {
                try (FileChannel channel = FileChannel.open(take(asked, () -> false), options)) {
                    byte[] bytes = new byte[channel.read(buffer.clear())];
                    buffer.get(0, bytes);
                    Script.expect(-1, channel.read(buffer));
                    answers.add(bytes);
                }
            }
            return null;
        });
        int right = 0;
        for (int i = 0; i < reads + inFlight; i++) {
            if (i >= inFlight) {
                right += take(answers, () -> reader.state() == Future.State.FAILED).length == Fixtures.SMALL ? 1 : 0;
            }
            if (i < reads) {
                asked.add(file);
            }
        }
        reader.get();
        return right;
    }

    private static <T> T take(Queue<T> queue, BooleanSupplier failed) {
        while (queue.isEmpty() && !failed.getAsBoolean()) {
            Thread.onSpinWait();
        }
        return queue.remove();
    }

    /** Into one buffer. The caller sleeps, as a loop must that is not to burn a core while it waits for the disk. */
    static long refill(Path file) throws Exception {
        ByteBuffer buffer = ByteBuffer.allocateDirect(Fixtures.MEBIBYTE);
        AtomicInteger answer = new AtomicInteger(WANTED);
        Thread caller = Thread.currentThread();
        try (FileChannel channel = FileChannel.open(file)) {
            var reader = new FutureTask<>(() -> {
                try {
                    while (channel.read(buffer.clear()) > 0) {
                        answer.set(buffer.position());
                        LockSupport.unpark(caller);
                        while (answer.get() != WANTED) {
                            Thread.onSpinWait();
                        }
                    }
                    return 0;
                } finally {
                    answer.set(0);
                    LockSupport.unpark(caller);
                }
            });
            Thread.ofPlatform().start(reader);
            long total = 0;
            for (int count = answer.get(); count != 0; count = answer.get()) {
                if (count == WANTED) {
                    LockSupport.park();
                } else {
                    total += count;
                    answer.set(WANTED);
                }
            }
            return total + reader.get();
        }
    }
}
