module app {
    requires dev.loomloop.core;
    requires dev.loomloop.reactor;
}
