package dev.loomloop.workers.port;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.workers.Transferable;
import org.jspecify.annotations.Nullable;

/**
 * The move of a port, which leaves its endpoint with no home. So whoever carries the message must settle the endpoint
 * where it arrives, or close it if it never does. Owned by the sender.
 */
public abstract class PortMove implements Transferable.Move {
    public final Endpoint endpoint;
    private final @Nullable Engine home;
    private final Object successor;

    protected PortMove(Endpoint endpoint, Object successor) {
        this.endpoint = endpoint;
        this.successor = successor;
        home = endpoint.home();
        endpoint.settle(null);
    }

    @Override
    public final Object successor() {
        return successor;
    }

    @Override
    public void rollBack() {
        endpoint.settle(home);
    }
}
