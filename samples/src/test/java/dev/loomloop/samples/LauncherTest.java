package dev.loomloop.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.support.ChildJvm;
import org.junit.jupiter.api.Test;

class LauncherTest {
    @Test
    void anUnknownNameFailsAndListsTheSamples() throws Exception {
        var result = ChildJvm.of(Launcher.class).run("dmeo");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.output()).contains("no sample called \"dmeo\"", "  demo ", "-Dsample=NAME");
    }
}
