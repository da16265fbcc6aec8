package dev.loomloop.test;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.InstantSource;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test method, or each one of a class, as the main body of a loop of its own, so that it can {@code await}. The
 * nearest annotation gives the settings. Set-up and tear-down methods run off the loop.
 *
 * <p>The test fails, with the loop's dump, on an unhandled rejection or uncaught error, when it hangs, and when it leaves
 * a ref'd handle or a waiting body behind. File operations and offloaded work still in flight are waited for.
 *
 * <p>The test, its constructor and its set-up methods may take a {@link VirtualClock} or its {@link InstantSource} as a
 * parameter, which turns {@link #virtualClock} on.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(LoopExtension.class)
@SuppressWarnings("exports") // Only JUnit needs the classes that it names.
public @interface OnLoop {
    /** Whether timers use a {@link VirtualClock}, which jumps to the next one when the loop is idle. */
    boolean virtualClock() default false;

    /** The real time after which the test counts as hung. Under a debugger there is no limit. */
    long timeoutMillis() default CheckedRun.DEFAULT_TIMEOUT_MILLIS;

    /** The frame rate for {@link EventLoop.Builder#browserModel}, or 0 for Node's model. */
    double browserFramesPerSecond() default 0;

    /** See {@link EventLoop.Builder#asyncStackTraces}. */
    boolean asyncStackTraces() default false;
}
