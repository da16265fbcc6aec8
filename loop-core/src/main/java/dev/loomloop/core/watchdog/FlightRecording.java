package dev.loomloop.core.watchdog;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.LoopMetrics;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** JFR events. Their classes are slow to load, so that waits until the recorder is running. For the watchdog's thread. */
final class FlightRecording {
    private static final boolean AVAILABLE =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private static final AtomicBoolean LISTENING = new AtomicBoolean();

    /** Set by the thread that starts the recorder. */
    private static volatile boolean joined;

    private FlightRecording() {}

    /** Has the events registered once the recorder runs, even if every loop is idle by then. */
    static void listen() {
        if (AVAILABLE && LISTENING.compareAndSet(false, true)) {
            Joiner.listen();
        }
    }

    /** A class of its own, which a runtime without JFR never loads. */
    private static final class Joiner implements FlightRecorderListener {
        static void listen() {
            FlightRecorder.addListener(new Joiner());
        }

        @Override
        public void recorderInitialized(FlightRecorder recorder) {
            Statistics.register();
            joined = true;
        }
    }

    static void stall(String loop, Stall stall, Duration held) {
        if (joined) {
            StallEvent event = new StallEvent();
            event.loop = loop;
            event.cause = stall.cause().name();
            event.held = held.toNanos();
            event.stack = Arrays.stream(stall.stack()).map(String::valueOf).collect(Collectors.joining("\n"));
            event.commit();
        }
    }

    @Name("dev.loomloop.Stall")
    @Label("Event Loop Stall")
    @Category("Loomloop")
    @StackTrace(false)
    static final class StallEvent extends Event {
        @Label("Loop")
        String loop = "";

        @Label("Cause")
        String cause = "";

        @Label("Held So Far")
        @Timespan
        long held;

        @Label("Live Stack")
        String stack = "";
    }

    @Name("dev.loomloop.Statistics")
    @Label("Event Loop Statistics")
    @Category("Loomloop")
    @StackTrace(false)
    @Period("1 s")
    static final class Statistics extends Event {
        @Label("Loop")
        String loop = "";

        @Label("Uptime")
        @Timespan
        long uptime;

        @Label("Idle Time")
        @Timespan
        long idle;

        @Label("Queued Tasks")
        int queuedTasks;

        @Label("Bodies")
        int bodies;

        @Label("Timers")
        int timers;

        @Label("Operations In Flight")
        int operations;

        static void register() {
            FlightRecorder.addPeriodicEvent(
                    Statistics.class, () -> Watchdog.watches().forEach(watch -> emit(watch.loop())));
        }

        private static void emit(EventLoop loop) {
            LoopMetrics metrics = loop.metrics();
            Statistics event = new Statistics();
            event.loop = loop.toString();
            event.uptime = metrics.uptime().toNanos();
            event.idle = metrics.idle().toNanos();
            event.queuedTasks = metrics.queuedTasks();
            event.bodies = metrics.bodies();
            event.timers = metrics.timers();
            event.operations = metrics.operations();
            event.commit();
        }
    }
}
