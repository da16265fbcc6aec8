package dev.loomloop.reactor.flow;

import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Wait;

/** A wait that hands nothing over: the body looks for itself when it wakes. Owned by the loop. */
public final class Pause extends Wait {
    private final String waitingFor;

    public Pause(AsyncBody body, String waitingFor) {
        super(body);
        this.waitingFor = waitingFor;
    }

    @Override
    protected void withdraw() {}

    @Override
    public String toString() {
        return waitingFor;
    }
}
