package dev.loomloop.fs.stream;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.ops.TreeWalk;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** A {@link TreeWalk} in batches. */
public final class WalkSource implements Source<Dirent> {
    private final TreeWalk walk;

    public WalkSource(Path root, Predicate<? super Dirent> enter, AbortSignal signal) {
        this.walk = new TreeWalk(root, enter, signal);
    }

    @Override
    public boolean fill(List<Dirent> items) {
        while (items.size() < DirectorySource.ENTRIES_PER_BATCH) {
            Dirent entry = walk.next();
            if (entry == null) {
                return false;
            }
            items.add(entry);
        }
        return true;
    }

    @Override
    public void close() {}
}
