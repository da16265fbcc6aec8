package dev.loomloop.workers.pool;

import java.time.Duration;

/**
 * A pool at one moment. The counts of tasks and the times are totals since it was built.
 *
 * @param workers how many are starting, idle or busy
 * @param running tasks that a worker has
 * @param queued tasks that wait for a worker
 * @param completed tasks that returned a result
 * @param failed tasks that threw, or whose worker crashed
 * @param aborted tasks that a signal, a timeout, a deadlock or the pool's end stopped
 * @param refused tasks that found the queue full or the pool closed
 * @param workersStarted every worker that it has had, replacements included
 * @param waitTime how long tasks waited for a worker
 * @param runTime how long the completed and failed tasks ran
 * @param utilization the run time as a share of what the most workers could have done since the pool was built
 */
public record PoolStatistics(
        int workers,
        int running,
        int queued,
        long completed,
        long failed,
        long aborted,
        long refused,
        long workersStarted,
        Duration waitTime,
        Duration runTime,
        double utilization) {}
