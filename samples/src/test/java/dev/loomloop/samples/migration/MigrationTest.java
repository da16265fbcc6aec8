package dev.loomloop.samples.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.samples.Launcher;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MigrationTest {
    @Test
    void theThreeStylesAgreeOnValuesAndErrors() throws Exception {
        String output = ChildJvm.of(Launcher.class).run("migration").successfulOutput();

        String failed = "failed: java.util.NoSuchElementException: ";
        List<String> expected = Stream.of(
                        inEachStyle("breakfast", "769 cents"),
                        inEachStyle("empty", "0 cents"),
                        inEachStyle("feast", failed + "no price for truffle"),
                        inEachStyle("picnic", failed + "no basket picnic"))
                .flatMap(List::stream)
                .toList();
        assertThat(output.lines()).containsSequence(expected);
    }

    private static List<String> inEachStyle(String basket, String outcome) {
        return List.of(basket, "  callbacks  " + outcome, "  promises   " + outcome, "  await      " + outcome);
    }
}
