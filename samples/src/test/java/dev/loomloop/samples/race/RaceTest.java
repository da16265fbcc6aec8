package dev.loomloop.samples.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.samples.Launcher;
import org.junit.jupiter.api.Test;

class RaceTest {
    @Test
    void findsTheRaceReplaysItAndPassesTheFix() throws Exception {
        String output = ChildJvm.of(Launcher.class).run("race").successfulOutput();

        assertThat(output)
                .containsPattern("Seed (\\d+) fails.*\\R(.*One seat was sold to .*)\\R\\RSeed \\1 again:\\R\\2")
                .contains("200 seeds pass");
    }
}
