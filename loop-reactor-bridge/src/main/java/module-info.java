import org.jspecify.annotations.NullMarked;

/** Async and await inside Reactor applications. */
@NullMarked
@SuppressWarnings("requires-transitive-automatic") // Reactor has no module descriptor, and its types are in the API.
module dev.loomloop.reactor {
    requires transitive dev.loomloop.api;
    requires transitive org.reactivestreams;
    requires transitive reactor.core;
    requires static context.propagation;

    exports dev.loomloop.reactor;

    provides dev.loomloop.api.spi.ResultCheck with
            dev.loomloop.reactor.publish.UnsubscribedResultCheck;
}
