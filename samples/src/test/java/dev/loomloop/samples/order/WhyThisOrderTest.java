package dev.loomloop.samples.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.samples.Launcher;
import org.junit.jupiter.api.Test;

class WhyThisOrderTest {
    @Test
    void everyLineIsInThePlaceAndPhaseThatItClaims() throws Exception {
        String output = ChildJvm.of(Launcher.class).run("order").successfulOutput();

        assertThat(output.lines()
                        .filter(line -> line.matches(" ?\\d+ [a-z]+ .*"))
                        .map(line -> line.substring(0, 10).strip()))
                .containsExactly(
                        "1 main",
                        "2 main",
                        "3 main",
                        "4 main",
                        "5 main",
                        "6 main",
                        "7 main",
                        "8 poll",
                        "9 check",
                        "10 check",
                        "11 check",
                        "12 timers");
    }
}
