package dev.loomloop.benchmarks.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class OptionsTest {
    @Test
    void filtersMatchWholeNamesOfSuitesOrBenchmarks() {
        Options options = new Options("immediate", "all-*", "load");

        assertThat(options.chooses("core", "immediate")).isTrue();
        assertThat(options.chooses("core", "await-immediate")).isFalse();
        assertThat(options.chooses("engine", "all-3")).isTrue();
        assertThat(options.chooses("load", "idle")).isTrue();
    }

    @Test
    void runtimesAreChosenSinglyOrByGroup() {
        Options options = new Options("--on=loomloop,vertx");

        assertThat(options.runsOn("Portable")).isTrue();
        assertThat(options.runsOn("Vert.x")).isTrue();
        assertThat(options.runsOn("Node")).isFalse();
        assertThat(new Options("--on=peers").runsOn("Carried")).isFalse();
    }

    @Test
    void aJvmArgumentKeepsItsOwnEqualsSign() {
        assertThat(new Options("--jvm=-Da=b").jvmArguments).containsExactly("-Da=b");
    }

    @Test
    void misspeltNamesAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Options("--quik"))
                .withMessageContaining("--quik");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Catalogue.check(new Options("then-chian")))
                .withMessageContaining("then-chian");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Catalogue.check(new Options("--on=deno")))
                .withMessageContaining("deno");
    }
}
