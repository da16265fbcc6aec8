package dev.loomloop.stress.soak;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.loomloop.core.EventLoop;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;

/** Collects what went wrong in a run, including every error that is logged or ends a thread. Safe from any thread. */
final class Verdict {
    private static final int MAX_SHOWN = 20;

    private final AtomicInteger failures = new AtomicInteger();

    static Verdict watchingThisJvm() {
        Verdict verdict = new Verdict();
        AppenderBase<ILoggingEvent> errors = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                verdict.check(event.getLevel().levelInt < Level.ERROR_INT, "logged: " + event.getFormattedMessage());
            }
        };
        errors.start();
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).addAppender(errors);
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> verdict.fail(thread.getName(), error));
        return verdict;
    }

    void check(boolean holds, String otherwise) {
        if (!holds && failures.incrementAndGet() <= MAX_SHOWN) {
            System.out.println("FAILURE: " + otherwise);
        }
    }

    @SuppressWarnings("CatchAndPrintStackTrace")
    void fail(String what, Throwable error) {
        check(false, what + " failed");
        if (failures.get() <= MAX_SHOWN) {
            error.printStackTrace(System.out);
        }
    }

    int failures() {
        return failures.get();
    }

    /** Prints the verdict, and ends the JVM with it. */
    void exit() {
        String mode = EventLoop.isCarried() ? "carried" : "portable";
        System.out.println(failures() == 0 ? "PASSED, " + mode : "FAILED " + failures() + " times, " + mode);
        System.exit(failures() == 0 ? 0 : 1);
    }
}
