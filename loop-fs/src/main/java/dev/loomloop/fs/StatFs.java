package dev.loomloop.fs;

/**
 * The size of a file system.
 *
 * @param type its kind, such as {@code ext4}
 * @param bsize the bytes in a block
 * @param blocks how many blocks it has
 * @param bfree how many are free
 * @param bavail how many of those an ordinary user may have
 */
public record StatFs(String type, long bsize, long blocks, long bfree, long bavail) {}
