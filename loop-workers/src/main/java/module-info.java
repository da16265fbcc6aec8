import org.jspecify.annotations.NullMarked;

/** Workers, message ports, shared memory, pools and structured parallelism. */
@NullMarked
module dev.loomloop.workers {
    requires transitive dev.loomloop.api;
    requires dev.loomloop.core;

    exports dev.loomloop.workers;
    exports dev.loomloop.workers.memory;
    exports dev.loomloop.workers.parallel;
    exports dev.loomloop.workers.pool;
}
