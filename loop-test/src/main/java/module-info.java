import org.jspecify.annotations.NullMarked;

/** A JUnit extension that runs tests on a loop, and seeded exploration of completion orders. */
@NullMarked
module dev.loomloop.test {
    requires transitive dev.loomloop.core;
    requires transitive org.junit.jupiter.api;
    requires java.management;

    exports dev.loomloop.test;

    opens dev.loomloop.test to
            org.junit.platform.commons;
}
