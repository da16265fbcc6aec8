package dev.loomloop.stress.mutants;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the mutants in step with the code. {@code stress/run mutants} shows that they are caught. */
class MutantsTest {
    @ParameterizedTest
    @MethodSource("dev.loomloop.stress.mutants.Mutant#all")
    void stillApplies(Mutant mutant) throws IOException {
        assertThat(mutant.code())
                .isNotEqualToIgnoringWhitespace(Files.readString(mutant.source().file()));
    }

    @Test
    void eachRaceHasOne() throws IOException {
        List<Path> tests = new ArrayList<>();
        for (Mutant mutant : Mutant.all()) {
            tests.add(mutant.test().file());
        }
        for (Path file : Source.filesIn(Source.named("races/Race").file().getParent(), 1)) {
            if (Files.readString(file).contains("implements Race")) {
                assertThat(tests)
                        .withFailMessage("No mutant shows that %s can fail", file)
                        .contains(file);
            }
        }
    }
}
