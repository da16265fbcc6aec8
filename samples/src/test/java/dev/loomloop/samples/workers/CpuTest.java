package dev.loomloop.samples.workers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.EventLoop;
import java.util.List;
import org.junit.jupiter.api.Test;

class CpuTest {
    @Test
    void allSixWaysAgreeAndTheFirstThreeHoldTheTimerBack() {
        List<Cpu.Row> rows = EventLoop.run(() -> Cpu.compare(300_000, 1));
        assertThat(rows).hasSize(6).allMatch(row -> row.primes() == 25_997);
        // The timer may just get in before an immediate, but never before the other three.
        assertThat(rows.subList(0, 3)).allMatch(row -> row.lateMillis() + 1 >= row.totalMillis());
    }
}
