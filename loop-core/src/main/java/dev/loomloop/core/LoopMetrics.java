package dev.loomloop.core;

import dev.loomloop.api.Phase;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/**
 * A snapshot of a loop. Taken from another thread, its counts can be a moment apart from each other.
 *
 * @param uptime the real time that it covers
 * @param idle how much of that the loop waited for work
 * @param queuedTasks tasks and completions from other threads that have not run yet
 * @param queuedTicks ticks that have not run yet
 * @param queuedMicrotasks microtasks that have not run yet
 * @param bodies async bodies that have started and not ended
 * @param timers timeouts, intervals and animation frames that are set, ref'd or not
 * @param immediates immediates that are set, ref'd or not
 * @param operations file operations, offloaded tasks and workers in flight
 * @param keptAliveBy how many ref'd handles there are of each kind
 * @param phaseTimes the busy time of each phase; empty without {@link EventLoop.Builder#timing}
 * @param delay how long the loop went between polls; all zero without {@link EventLoop.Builder#timing}
 */
public record LoopMetrics(
        Duration uptime,
        Duration idle,
        int queuedTasks,
        int queuedTicks,
        int queuedMicrotasks,
        int bodies,
        int timers,
        int immediates,
        int operations,
        Map<String, Integer> keptAliveBy,
        Map<Phase, Duration> phaseTimes,
        LoopDelay delay) {

    /** The share of the time that the loop was busy, from 0 to 1. */
    public double utilization() {
        return uptime.isZero() ? 0 : Math.clamp(1 - (double) idle.toNanos() / uptime.toNanos(), 0, 1);
    }

    /** The same counts, with the times only of what came after an earlier snapshot of the same loop. */
    public LoopMetrics since(LoopMetrics earlier) {
        Map<Phase, Duration> phases = new EnumMap<>(Phase.class);
        phaseTimes.forEach(
                (phase, time) -> phases.put(phase, time.minus(earlier.phaseTimes.getOrDefault(phase, Duration.ZERO))));
        return new LoopMetrics(
                uptime.minus(earlier.uptime),
                idle.minus(earlier.idle),
                queuedTasks,
                queuedTicks,
                queuedMicrotasks,
                bodies,
                timers,
                immediates,
                operations,
                keptAliveBy,
                Collections.unmodifiableMap(phases),
                delay.minus(earlier.delay));
    }
}
