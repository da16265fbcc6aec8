package dev.loomloop.core.fiber;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Wait;

/** A body's wait for its own timer. Owned by the loop. */
final class Sleep extends Wait implements Action {
    private final Handle timer;
    private final long millis;

    Sleep(AsyncBody body, long millis) {
        super(body);
        this.millis = millis;
        this.timer = body.engine().timer(this, millis, false);
    }

    @Override
    public void run() {
        grant();
    }

    @Override
    protected void withdraw() {
        timer.cancel();
    }

    @Override
    public String toString() {
        return "a sleep of " + millis + " ms";
    }
}
