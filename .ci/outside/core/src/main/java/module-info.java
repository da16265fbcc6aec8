module app {
    requires dev.loomloop.core;
}
