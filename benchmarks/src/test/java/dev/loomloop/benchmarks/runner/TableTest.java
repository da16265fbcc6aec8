package dev.loomloop.benchmarks.runner;

import static dev.loomloop.benchmarks.harness.Target.atMost;
import static dev.loomloop.benchmarks.harness.Target.faster;
import static dev.loomloop.benchmarks.harness.Target.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.benchmarks.harness.Row;
import dev.loomloop.benchmarks.harness.Target.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableTest {
    @Test
    void eachModeIsJudgedByItsOwnTarget() {
        Row row = new Row("work", "ns", List.of(faster(2, "Node", "Bun")), List.of(within(1.5, "Node")));
        Table table = new Table();
        table.put(row, "Bun", Figure.medianOf(30));
        table.put(row, "Node", Figure.medianOf(40));
        table.put(row, "Portable", Figure.medianOf(60));
        table.put(row, "Carried", Figure.medianOf(21, 20, 19));

        assertThat(table.markdown().lines())
                .containsSubsequence(
                        "| Benchmark | Unit | Carried | Portable | Node | Bun | Against the best peer | Target |",
                        "| work | ns | 20.0 | 60.0 | 40.0 | 30.0 | 1.50x / 0.50x | Carried: 2x Node, Bun: **missed**. Portable: within 1.5x of Node: met. |");
        assertThat(table.verdicts()).containsExactly(Verdict.MISSED, Verdict.MET);
    }

    @Test
    void aFloorComesLastAndIsNoPeer() {
        Row row = new Row("work", "ns", List.of(), List.of());
        Table table = new Table();
        table.put(row, "Floor", Figure.medianOf(5));
        table.put(row, "Vert.x", Figure.medianOf(40));
        table.put(row, "Carried", Figure.medianOf(10));

        assertThat(table.markdown().lines())
                .containsSubsequence(
                        "| Benchmark | Unit | Carried | Vert.x | Floor | Against the best peer |",
                        "| work | ns | 10.0 | 40.0 | 5.0 | 4.0x |");
    }

    @Test
    void anAbsentPeerNeverMakesATargetMet() {
        assertThat(faster(2, "Node", "Bun").judge(10, Map.of("Node", 40.0))).isEqualTo(Verdict.UNKNOWN);
        assertThat(faster(2, "Node", "Bun").judge(30, Map.of("Node", 40.0))).isEqualTo(Verdict.MISSED);
    }

    @Test
    void aFailedMeasurementIsShownAndNotJudged() {
        Row row = new Row("work", "bytes", List.of(atMost(64)), List.of(atMost(64)));
        Table table = new Table();
        table.putFailure(row, "Carried");
        table.put(row, "Portable", Figure.medianOf(65));

        assertThat(table.markdown()).contains("| **failed** | 65.0 |");
        assertThat(table.verdicts()).containsExactly(Verdict.UNKNOWN, Verdict.MISSED);
    }

    @Test
    void roundsThatDisagreeAreMarkedButOneOutlierIsNot() {
        assertThat(Table.format(Figure.medianOf(900, 1000, 1200, 1500, 1600))).isEqualTo("≈1,200");
        assertThat(Table.format(Figure.medianOf(10, 10, 11, 11, 90))).isEqualTo("11.0");
    }
}
