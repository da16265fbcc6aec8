import org.jspecify.annotations.NullMarked;

/** The event loop: phases, timers, fibers, clocks and diagnostics. */
@NullMarked
module dev.loomloop.core {
    requires transitive dev.loomloop.api;
    requires jdk.jfr;
    requires jdk.management;
    requires org.jctools.core.jdk11;
    requires org.slf4j;
    requires static micrometer.core;

    exports dev.loomloop.core;
    exports dev.loomloop.core.micrometer;

    uses org.slf4j.spi.SLF4JServiceProvider;
}
