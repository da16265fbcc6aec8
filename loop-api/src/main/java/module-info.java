import org.jspecify.annotations.NullMarked;

/** Promises, async and await, cancellation, events and streams: all that code written for a loop compiles against. */
@NullMarked
module dev.loomloop.api {
    requires static transitive org.jspecify;

    exports dev.loomloop.api;
    exports dev.loomloop.api.callbacks;
    exports dev.loomloop.api.events;
    exports dev.loomloop.api.spi;
    exports dev.loomloop.api.stream;
    exports dev.loomloop.api.sync;
    exports dev.loomloop.api.task;

    uses dev.loomloop.api.spi.ResultCheck;
}
