package dev.loomloop.reactor.context;

import dev.loomloop.api.Registration;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshotFactory;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;

/** The ThreadLocals registered with Micrometer's context-propagation. Without that library there are none. */
public final class ThreadLocals {
    private static final boolean HAS_MICROMETER = hasMicrometer();

    private ThreadLocals() {}

    /**
     * Sets them from the Context until the result is closed. Those that it lacks are cleared, because the thread's own
     * may be another request's.
     *
     * @return null if there is nothing to undo
     */
    public static @Nullable Registration restoreFrom(Context context) {
        return HAS_MICROMETER && Micrometer.hasAccessors() ? Micrometer.restoreFrom(context) : null;
    }

    static Context captureInto(Context context) {
        return HAS_MICROMETER && Micrometer.hasAccessors() ? Micrometer.captureInto(context) : context;
    }

    private static boolean hasMicrometer() {
        try {
            Class<?> factory = Class.forName(
                    "io.micrometer.context.ContextSnapshotFactory", false, ThreadLocals.class.getClassLoader());
            // A static requirement gives no access to a library that is on the class path.
            ThreadLocals.class.getModule().addReads(factory.getModule());
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    /** A class of its own, so that it is loaded only if the library is there. */
    private static final class Micrometer {
        private static final ContextSnapshotFactory SNAPSHOTS =
                ContextSnapshotFactory.builder().clearMissing(true).build();

        static boolean hasAccessors() {
            return !ContextRegistry.getInstance().getThreadLocalAccessors().isEmpty();
        }

        static Registration restoreFrom(Context context) {
            return SNAPSHOTS.setThreadLocalsFrom(context)::close;
        }

        static Context captureInto(Context context) {
            return SNAPSHOTS.captureAll().updateContext(context);
        }
    }
}
