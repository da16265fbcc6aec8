package dev.loomloop.benchmarks.runner;

/** How long each runtime spends on one workload. JavaScript's compilers warm up sooner than C2. */
enum Effort {
    QUICK(1_000, 300, 3, 170),
    FULL(1_200, 500, 5, 300);

    final int jvmWarmUpMillis;
    final int scriptWarmUpMillis;
    final int rounds;
    final int jvmRoundMillis;
    final int scriptRoundMillis;

    Effort(int jvmWarmUpMillis, int scriptWarmUpMillis, int rounds, int jvmRoundMillis) {
        this.jvmWarmUpMillis = jvmWarmUpMillis;
        this.scriptWarmUpMillis = scriptWarmUpMillis;
        this.rounds = rounds;
        this.jvmRoundMillis = jvmRoundMillis;
        this.scriptRoundMillis = jvmRoundMillis / 2;
    }
}
