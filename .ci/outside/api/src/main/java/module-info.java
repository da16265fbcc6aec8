module app {
    requires dev.loomloop.api;
}
