package dev.loomloop.core.engine;

import dev.loomloop.api.ErrorHandler;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.log.Log;

/** Where errors that no caller can catch go: to a hook, or else to the end of {@code run} or to the log. Owned by the loop. */
final class ErrorPolicy {
    private final String loop;
    private final Settings settings;
    private final Fibers fibers;
    private final Lifecycle lifecycle;

    ErrorPolicy(String loop, Settings settings, Fibers fibers, Lifecycle lifecycle) {
        this.loop = loop;
        this.settings = settings;
        this.fibers = fibers;
        this.lifecycle = lifecycle;
    }

    void uncaught(Throwable error, String kind) {
        if (fibers.isOwnAbort(error)) {
            return;
        }
        ErrorHandler hook = settings.onUncaughtException;
        if (hook == null) {
            fallBack(error, kind);
            return;
        }
        try {
            hook.accept(error);
        } catch (Throwable thrown) {
            fallBack(keeping(error, thrown), kind);
        }
    }

    /** No error ends a browser's loop. */
    private void fallBack(Throwable error, String kind) {
        if (settings.isBrowser() && !settings.stepped) {
            Log.error(kind + " on " + loop, error);
        } else {
            lifecycle.failOrLog(error, kind);
        }
    }

    void unhandledRejection(Throwable reason) {
        if (settings.onUnhandledRejection == null) {
            uncaught(reason, "Unhandled rejection");
        } else {
            call(settings.onUnhandledRejection, reason, "Unhandled rejection");
        }
    }

    void rejectionHandled(Throwable reason) {
        if (settings.onRejectionHandled != null) {
            call(settings.onRejectionHandled, reason, "Uncaught error");
        }
    }

    private void call(ErrorHandler hook, Throwable error, String kind) {
        try {
            if (!fibers.isOwnAbort(error)) {
                hook.accept(error);
            }
        } catch (Throwable thrown) {
            uncaught(keeping(error, thrown), kind);
        }
    }

    /** A hook that fails must not hide the error that it was given. */
    private static Throwable keeping(Throwable original, Throwable thrown) {
        return original.equals(thrown.getCause()) ? thrown : Failures.combine(thrown, original);
    }
}
