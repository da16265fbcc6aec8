package dev.loomloop.core.ordering;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Replays programs recorded on Node. {@code -Dloomloop.cases=FILE} replays others: see src/test/node. */
class NodeOrderTest {
    record Case(int seed, JsonNode program, List<String> trace) {
        @Override
        public String toString() {
            return "seed " + seed;
        }
    }

    static List<Case> cases() throws IOException {
        String file = System.getProperty("loomloop.cases");
        try (InputStream lines = file == null
                ? NodeOrderTest.class.getResourceAsStream("/ordering/cases.jsonl")
                : Files.newInputStream(Path.of(file))) {
            return new ObjectMapper()
                    .readerFor(Case.class)
                    .<Case>readValues(lines)
                    .readAll();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesNodesTrace(Case recorded) {
        assertThat(Interpreter.traceOf(recorded.program())).as("%s", recorded).isEqualTo(recorded.trace());
    }
}
