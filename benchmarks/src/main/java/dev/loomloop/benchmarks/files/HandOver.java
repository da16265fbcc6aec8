package dev.loomloop.benchmarks.files;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * The floor under reading a file into one buffer on another thread. That thread never sleeps. The caller does, as a
 * loop must that is not to burn a core while it waits for the disk.
 */
final class HandOver {
    private static final int WANTED = -2;

    private HandOver() {}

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
