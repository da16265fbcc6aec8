package dev.loomloop.fs.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.fs.support.Child;
import dev.loomloop.fs.support.German;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class NodeTableTest {
    @TempDir
    Path dir;

    @Test
    void everyOperationOnEveryKindOfPathGivesNodesResultAndTree() throws Exception {
        assertThat(Replay.rows()).hasSizeGreaterThan(1500);
        assertThat(Replay.mismatches(dir)).isEmpty();
    }

    @Test
    void theCodesAreTheSameInGerman() throws Exception {
        List<String> output =
                Child.of(Replay.class, dir).environment(German.environment()).run();
        assertThat(output).containsExactly("Ist ein Verzeichnis");
    }
}
