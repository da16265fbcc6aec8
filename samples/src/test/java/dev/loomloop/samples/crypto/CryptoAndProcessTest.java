package dev.loomloop.samples.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.samples.Launcher;
import org.junit.jupiter.api.Test;

class CryptoAndProcessTest {
    @Test
    void printsTheChildsLinesAndThePublishedKey() throws Exception {
        String output = ChildJvm.of(Launcher.class).run("crypto").successfulOutput();

        assertThat(output)
                .containsSubsequence(
                        "child: ",
                        System.getProperty("java.version"),
                        "exit code 0",
                        "PBKDF2 4ddcd8f60b98be21830cee5ef22701f9641a4418d04c0414aeff08876b34ab56");
    }
}
