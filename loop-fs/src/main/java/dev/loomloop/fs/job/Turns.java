package dev.loomloop.fs.job;

import dev.loomloop.api.spi.Request;
import dev.loomloop.fs.pool.Pool;
import dev.loomloop.fs.pool.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Holds a task back until it has the turn in each of its lanes. The loop fills it in and begins it. Only that loop adds
 * to those lanes, so they agree on the order and cannot deadlock.
 */
final class Turns implements Lane.Member {
    private final Pool pool;
    private final Task task;
    private final List<Lane> lanes = new ArrayList<>(2);
    private final List<Backlog.Place> places = new ArrayList<>(2);
    private final List<Backlog.Place> toLeaveIfSpecial = new ArrayList<>(0);
    private final AtomicInteger missing = new AtomicInteger();

    Turns(Pool pool, Task task) {
        this.pool = pool;
        this.task = task;
    }

    void add(Lane lane) {
        lanes.add(lane);
    }

    void add(Backlog.Place place, boolean leaveIfSpecial) {
        if (!places.contains(place)) {
            places.add(place);
            lanes.add(place.lane);
            if (leaveIfSpecial && place.isOccupied()) {
                toLeaveIfSpecial.add(place);
            }
        }
    }

    void begin(Request request) {
        missing.set(lanes.size());
        for (Backlog.Place place : places) {
            place.occupy();
        }
        for (Lane lane : lanes) {
            request.keepOrderIn(lane);
            lane.join(this);
        }
        for (Backlog.Place place : toLeaveIfSpecial) {
            pool.execute(() -> {
                // A write to a FIFO ends only when it is read, so the read must not wait for it.
                if (isSpecial(place.path)) {
                    place.lane.leave(this);
                }
            });
        }
    }

    private static boolean isSpecial(Path path) {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class).isOther();
        } catch (IOException | RuntimeException reportedByTheTask) {
            return false;
        }
    }

    @Override
    public void takeTurn() {
        if (missing.decrementAndGet() == 0) {
            pool.submit(task);
        }
    }

    /** On the pool, after the task. */
    void end() {
        for (Lane lane : lanes) {
            lane.leave(this);
        }
    }

    /** On the loop, after the task. */
    void vacate() {
        for (Backlog.Place place : places) {
            place.vacate();
        }
    }
}
