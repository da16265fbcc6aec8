package dev.loomloop.fs.stream;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import org.jspecify.annotations.Nullable;

/** Holds what a source has open to read, so that a close which overtakes the open still frees it. Safe from any thread. */
final class Slot<C extends Closeable> {
    private @Nullable C held;
    private boolean closed;

    synchronized @Nullable C get() {
        return held;
    }

    /** Closes what it held before. */
    synchronized C put(C opened) throws IOException {
        closeHeld();
        held = opened;
        if (closed) {
            closeHeld();
            throw new ClosedChannelException();
        }
        return opened;
    }

    synchronized void close() {
        closed = true;
        closeHeld();
    }

    private void closeHeld() {
        try {
            if (held != null) {
                held.close();
            }
        } catch (IOException nothingWasWritten) {
            held = null;
        }
    }
}
