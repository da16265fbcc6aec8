package dev.loomloop.core.timer;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.handle.CallbackRunner;
import dev.loomloop.core.util.StackRoom;
import org.jspecify.annotations.Nullable;

/**
 * Timeouts and intervals in Node's order. Owned by the loop.
 *
 * <p>There is one list per duration, and the lists are in a heap. A late loop runs all due timers of one list before
 * the next list, so the order is not quite that of the deadlines, just as in Node.
 */
public final class NodeTimers extends Timers {

    /** Some 35,000 years: beyond any wait, and far from overflowing. */
    private static final long MAX_DURATION_MILLIS = 1L << 50;

    /**
     * Node keeps the list that cancelling an unref'd timer has emptied, and that shows in how later ties are broken.
     * With this many more lists than timers it would be a leak, and the list goes.
     */
    private static final int MAX_SPARE_LISTS = 256;

    /** For adding or dropping a list, which changes both the table and the heap. */
    private static final int LIST_FRAMES = 6;

    private final LoopClock clock;
    private final ListHeap heap = new ListHeap();
    private final ListTable table = new ListTable();
    private long nextListId;

    /** Cancelling does not put it off. As in Node the loop then turns once for nothing, running unref'd immediates. */
    private long wakeMicros = NEVER;

    public NodeTimers(Engine engine, LoopClock clock) {
        super(engine);
        this.clock = clock;
    }

    @Override
    public TimerHandle add(Action action, long millis, boolean repeats) {
        return new Timer(this, action, Math.clamp(millis, 1, MAX_DURATION_MILLIS), repeats).restart();
    }

    @Override
    public long wakeMicros() {
        return active() == 0 ? NEVER : wakeMicros;
    }

    @Override
    public boolean isDue() {
        return wakeMicros != NEVER && wakeMicros <= clock.micros();
    }

    /** It reads the clock once, so a timer that falls due meanwhile waits a turn. */
    @Override
    public void run(CallbackRunner runner) {
        if (heap.size() == 0 && active() == 0) {
            wakeMicros = NEVER;
            return;
        }
        long now = clock.micros();
        if (now < wakeMicros) {
            return;
        }
        TimerList list;
        while ((list = heap.first()) != null && list.expiryMicros <= now && !runner.halted()) {
            Timer timer = list.first;
            if (timer != null && timer.dueMicros <= now) {
                fire(list, timer, runner);
            }
            requeue(list, now);
            runner.drain();
        }
        wakeMicros = list == null ? NEVER : list.expiryMicros;
    }

    void start(Timer timer) {
        arm(timer, clock.ceilMillis() * MICROS_PER_MILLI);
    }

    void stop(Timer timer) {
        if (timer.previous == null && timer.next == null) {
            StackRoom.require(LIST_FRAMES);
        }
        TimerList list = unlink(timer);
        if (list != null && list.first == null && (timer.isRefed() || heap.size() >= active() + MAX_SPARE_LISTS)) {
            drop(list);
        }
    }

    private void arm(Timer timer, long startMicros) {
        TimerList list = unlink(timer);
        timer.dueMicros = startMicros + timer.durationMillis * MICROS_PER_MILLI;
        (list != null ? list : newList(timer)).append(timer);
    }

    /** Returns the list for the timer's duration, if there is one. */
    private @Nullable TimerList unlink(Timer timer) {
        TimerList list = timer.list;
        if (list == null) {
            return table.get(timer.durationMillis);
        }
        list.remove(timer);
        return list;
    }

    private TimerList newList(Timer first) {
        StackRoom.require(LIST_FRAMES);
        TimerList list = new TimerList(first.durationMillis);
        list.expiryMicros = first.dueMicros;
        list.id = nextListId++;
        table.add(list);
        heap.add(list);
        wakeMicros = Math.min(wakeMicros, list.expiryMicros);
        return list;
    }

    private void fire(TimerList list, Timer timer, CallbackRunner runner) {
        list.remove(timer);
        // Not rounded up: a run starts just after a whole millisecond, so each period would be almost one too long.
        long startMicros = timer.repeats ? clock.micros() : 0;
        runner.invoke(requireNonNull(timer.bound));
        if (timer.repeats && timer.isActive()) {
            arm(timer, startMicros);
        } else if (timer.list == null) {
            timer.finish();
        }
    }

    /** Comes before the drain, so that lists made by ticks and microtasks get later ids. */
    private void requeue(TimerList list, long now) {
        Timer first = list.first;
        if (first == null) {
            if (table.get(list.durationMillis) == list) {
                drop(list);
            }
        } else if (first.dueMicros > now) {
            list.expiryMicros = first.dueMicros;
            list.id = nextListId++;
            heap.reorder(list);
        }
    }

    private void drop(TimerList list) {
        table.remove(list);
        heap.remove(list);
    }
}
